"""What awkward files become once they are in a game."""

import json
from collections import Counter

import pytest

from boosters.odds import odds_of
from cardfiles.options import Options
from collecting.deckbuilding.decklists import read_decklist
from collecting.editing.games import create_game
from collecting.importing.art import import_art
from collecting.importing.cards import import_cards
from collecting.models import Game
from guards.refusals import Invalid
from tests.collecting.importing.test_art import picture
from tests.support.binders import give
from tests.support.card_files import SAMPLES, sample, zipped
from tests.support.games import api_client

AWKWARD = SAMPLES.parent / "awkward"


@pytest.fixture
def game_of(creator):
    def make(content):
        game = create_game(Game(owner=creator, name="Awkward", published=True))
        import_cards(game, (AWKWARD / content).read_bytes() if isinstance(content, str) else content, None)
        return Game.objects.get(pk=game.pk)

    return make


def binder(game, player, **query):
    answer = api_client(player).get(f"/api/v1/games/{game.slug}/binder/", query).json()
    return [row["name"] for row in answer["results"]]


def test_the_binder_sorts_by_collector_number(game_of, ann):
    names = binder(game_of("sort-by-number.csv"), ann, sort="number")
    assert names == ["Elm Ox", "Bog Imp", "Dew Fox", "Cave Elk", "Ash Owl"]


def test_each_set_keeps_its_numbers_together(game_of, ann):
    game = game_of(b"name,set,number\nE,Z,TG01\nB,Z,10/99\nD,A,2\nF,Z,\nA,Z,009/99\nC,A,1\n")
    assert "".join(binder(game, ann, sort="number")) == "ABEFCD"


def test_deck_lists_search_and_art_take_the_same_spellings(game_of, ann):
    game = game_of("typed-names.csv")
    wallet = give(game, ann)
    assert read_decklist(wallet, (AWKWARD / "typed-names.deck.txt").read_text("utf-8")).cards == {
        "tid-12": 4,
        "tid-13": 2,
    }
    assert read_decklist(wallet, "1 Ebb Surge\n1 Surge\n1 moss-warden (TID) 15").cards == {
        "tid-12": 2,
        "tid-15": 1,
    }
    assert [binder(game, ann, q=q) for q in ("Ebb/Surge", "aether kite")] == [
        ["Ebb // Surge"],
        ["Æther Kite"],
    ]
    report = import_art(game, zipped({"Aether Kite.full.png": picture(), "Ebb.png": picture()}), None)
    assert sorted(match.codes for match in report.matched) == [["tid-12"], ["tid-13"]]


def test_a_misspelt_first_line_is_not_taken_for_a_heading(game_of, ann):
    wallet = give(game_of("typed-names.csv"), ann)
    with pytest.raises(Invalid, match="Line 1: no card matches “Moss Wardne"):
        read_decklist(wallet, (AWKWARD / "misspelt-first-line.deck.txt").read_text("utf-8"))
    assert read_decklist(wallet, "Commons (2)\n2 Æther Kite").cards == {"tid-13": 2}


def test_art_is_matched_by_the_column_that_names_its_file(game_of):
    game = game_of(b"name,Picture,HP\nAsh,oak.png,3\nOak,scan 2.jpg,4\n")
    assert game.cards.get(code="ash").attributes == {"Picture": "oak.png", "HP": 3}
    report = import_art(game, zipped({"oak.png": picture(), "art/Scan 2.png": picture()}), None)
    assert {match.file: match.codes for match in report.matched} == {
        "oak.png": ["ash"],
        "art/Scan 2.png": ["oak"],
    }


def test_a_booster_of_121_fixed_sheets_deals_each_whole(game_of):
    themes = {f"theme{n}": {f"rare{n}": 1, f"common{n}": 2, f"land{n % 5}": 7} for n in range(121)}
    copies = sum(map(Counter, themes.values()), Counter())
    booster = {
        "boosters": [{"weight": 1, "contents": {name: 10}} for name in themes],
        "sheets": {name: {"fixed": True, "cards": cards} for name, cards in themes.items()},
    }
    cards = [{"uuid": code, "name": code, "rarity": "common"} for code in copies]
    game = game_of(json.dumps({"data": {"code": "J", "cards": cards, "booster": {"jump": booster}}}).encode())
    odds = odds_of(game.pack_types.get(slug="jump").recipe)["cards"]
    expected = {code: count / 121 for code, count in copies.items()}
    assert {card["code"]: card["expected_per_pack"] for card in odds} == pytest.approx(expected, rel=1e-3)


def test_a_foil_sheet_deals_cards_of_their_own_when_asked(game):
    import_cards(game, sample("mtgjson.json"), None, Options(foils=True))
    dealt = {card["code"] for card in odds_of(game.pack_types.get(slug="play").recipe)["cards"]}
    assert dealt == {"u1", "u2", "u3", "u1-foil", "t1-foil"}
