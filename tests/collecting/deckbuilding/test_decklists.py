import pytest

from collecting.deckbuilding.decklists import read_decklist, write_decklist
from collecting.deckbuilding.saving import create_deck
from guards.refusals import Invalid
from tests.support.binders import API, give
from tests.support.games import api_client

NAMES = {
    "fox": "Ember Fox",
    "king": "Éa’s King, Reborn",
    "seas": "7 Seas",
    "sea": "Seas",
    "unit": "Unit 2",
    "split": "Fire // Ice",
    "hash": "#1 Fan",
    "paren": "Golem (Ancient)",
    "bracket": "Ember Fox [king]",
    "12": "Sideboard",
    "[odd]": "Seas",
    "jp": "ピカチュウ",
}
CARDS = [
    *({"code": code, "name": name, "rarity": "Common"} for code, name in NAMES.items()),
    {"code": "owl-a", "name": "Owl", "rarity": "Common", "set": "DWN", "number": "007"},
    {"code": "owl-b", "name": "Owl", "rarity": "Rare", "set": "DSK", "number": "12"},
    {"code": "owl-c", "name": "Owl", "rarity": "Rare", "set": "DSK", "number": "13"},
]
LINES = {
    "2 Ember Fox": {"fox": 2},
    "2x ember  FOX ": {"fox": 2},
    "2 x Ember Fox": {"fox": 2},
    "2×Ember Fox": {"fox": 2},
    "x2 Ember Fox": {"fox": 2},
    "Ember Fox x2": {"fox": 2},
    "Ember Fox (2)": {"fox": 2},
    "Ember Fox\t2": {"fox": 2},
    "Ember Fox: 2": {"fox": 2},
    "\ufeff2\u00a0Ember Fox\r\n": {"fox": 2},
    "- 2 Ember Fox": {"fox": 2},
    "1. Ember Fox\n2. Ember Fox": {"fox": 2},
    "- 2 Ember Fox [fox]": {"fox": 2},
    "Ember Fox (M21) 159": {"fox": 1},
    "Owl DSK 13": {"owl-c": 1},
    "# Best [fox]\n1 Seas [sea]\n// 1 Owl [owl-a]": {"sea": 1},
    "2 fox": {"fox": 2},
    "2 Ember Fox (M21) 159 *F*": {"fox": 2},
    "2 Ember Fox SVI 45": {"fox": 2},
    "2 Ember Fox|M21": {"fox": 2},
    "2 Ember Fox # the best one": {"fox": 2},
    "2 Old Name [fox]": {"fox": 2},
    '2,"Ea\'s King, Reborn"': {"king": 2},
    "7 Seas": {"seas": 1},
    "2 7 Seas": {"seas": 2},
    "Unit 2": {"unit": 1},
    "Unit 2 x2": {"unit": 2},
    "2 Fire // Ice": {"split": 2},
    "Golem (Ancient) (2)": {"paren": 2},
    "2 ピカチュウ": {"jp": 2},
    "2 Owl (DWN) 7": {"owl-a": 2},
    "2 Owl DSK 13": {"owl-c": 2},
    "2 Owl [owl-a]": {"owl-a": 2},
    "2 Owl": {"owl-b": 1, "owl-c": 1},
    "1 Owl\n1 Owl [owl-b]": {"owl-b": 1, "owl-c": 1},
    "0 Owl\n1 Ember Fox": {"fox": 1},
}
LISTS = [
    "# Foxes\n2 Ember Fox",
    "About\nName Foxes\n\nDeck\n2 Ember Fox (M21) 1\n\nSideboard:\n1 Owl\n1 Nothing",
    "### Foxes\n# Class: Mage\n#\n# 2x (1) Ember Fox\n#\nAAECAf0EBMUE7QW4CJYNDQ==\n# To use it, copy it",
    "Deck: Foxes\nPokémon: 2\n2 Ember Fox SVI 45\n\nTotal Cards: 2",
    "```\n// Foxes\n-----\nCreatures (2)\n2x Ember Fox\nSB: 1 Owl\n```",
]


@pytest.fixture
def wallet(make_game, ann):
    return give(make_game(cards=CARDS), ann, **{"owl-b": 1, "owl-c": 1})


def test_lines_as_people_write_them(wallet):
    assert {text: read_decklist(wallet, text).cards for text in LINES} == LINES


def test_lists_from_other_programs(wallet):
    assert [read_decklist(wallet, text) for text in LISTS] == [("Foxes", {"fox": 2})] * len(LISTS)


@pytest.mark.parametrize("copies", [1, 2, 7])
def test_an_exported_deck_reads_back_the_same_whatever_its_names(wallet, copies):
    deck = create_deck(wallet, "Ember Fox", {card["code"]: copies for card in CARDS})
    text = write_decklist(wallet.game, deck)
    assert read_decklist(wallet, text) == (deck.name, deck.cards)
    assert f"\n{copies} Ember Fox\n" in text


def test_no_line_that_may_mean_a_card_is_dropped_in_silence(wallet):
    for line in (
        "2 Ember Fox Cub",
        "Embr Fox (2)",
        "Embr Fox: 2",
        "Embr Fox",
        "# 2x (1) Embr Fox",
        "x" * 600,
    ):
        with pytest.raises(Invalid, match="Line 2: no card matches"):
            read_decklist(wallet, f"1 Owl\n{line}")


def test_unknown_lines_are_named_and_can_be_left_out(wallet, ann):
    rest, body = api_client(ann), {"text": "1 Owl\n2 Embr Fox"}
    refusal = rest.post(API + "player-decks/import/", body, format="json").json()
    assert refusal["fields"] == {"text": ["Line 2: no card matches “2 Embr Fox”. Did you mean “Ember Fox”?"]}
    assert not wallet.decks.exists()

    deck = rest.post(API + "player-decks/import/", body | {"skip_unknown": True}, format="json").json()
    assert rest.get(f"{API}player-decks/{deck['id']}/export/").json() == {"text": "# Deck 1\n1 Owl [owl-b]\n"}


@pytest.mark.parametrize("text", ["\n", "# Only a name", "999999 Owl", "1 Owl\n" * 2001], ids=range(4))
def test_an_empty_or_endless_list_is_refused(wallet, ann, text):
    assert (
        api_client(ann).post(API + "player-decks/import/", {"text": text}, format="json").status_code == 400
    )
    assert not wallet.decks.exists()
