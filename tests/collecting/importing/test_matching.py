"""Which of the game's cards a row is."""

import pytest

from collecting import holdings
from collecting.ledger import wallet_of
from collecting.models import ImportMemory
from shop.granting import grant
from tests.support.imports import bring, change, delete

NUMBERED = "Name,Set,Number,Rarity\n"
EMB = NUMBERED + "Ash Owl,EMB,52,Common\nBog Imp,EMB,53,Rare\n"
SETLESS = "Name,Number,Rarity\n"
ONE = SETLESS + "Ash Owl,1,Common\nBog Imp,2,Rare\n"
IDS = "ID,Name,Rarity\n"
BY_ID = IDS + "1,Ash Owl,Common\n2,Bog Imp,Rare\n"
NAMED = "Name,Rarity,Text\n"
BY_NAME = NAMED + "Ash Owl,Common,Hoots.\nBog Imp,Rare,Bites.\n"

# The first file, the second, and then every card's name: the first file's cards first, in their order.
CASES = {
    "moved": (EMB, EMB.replace("53", "54"), "Ash Owl, Bog Imp"),
    "swapped": (EMB, NUMBERED + "Bog Imp,EMB,52,Rare\nAsh Owl,EMB,53,Common\n", "Ash Owl, Bog Imp"),
    "inserted": (
        ONE,
        SETLESS + "Ant,1,Common\nAsh Owl,2,Common\nBog Imp,3,Rare\n",
        "Ash Owl, Bog Imp, Ant",
    ),
    "renamed": (EMB, EMB.replace("Bog Imp", "Fen Fiend"), "Ash Owl, Fen Fiend"),
    "replaced": (EMB, EMB.replace("Bog Imp,EMB,53,Rare", "Elk,EMB,53,Common"), "Ash Owl, Bog Imp, Elk"),
    "second set": (ONE, SETLESS + "Elk,1,Rare\nFox,2,Common\n", "Ash Owl, Bog Imp, Elk, Fox"),
    "second set, like rarities": (ONE, SETLESS + "Elk,1,Common\nFox,2,Rare\n", "Ash Owl, Bog Imp, Elk, Fox"),
    "second set, one reprint": (
        ONE,
        SETLESS + "Elk,1,Common\nAsh Owl,2,Common\n",
        "Ash Owl, Bog Imp, Elk, Ash Owl",
    ),
    "second set of one": (ONE, SETLESS + "Elk,1,Common\n", "Ash Owl, Bog Imp, Elk"),
    "second set by id": (BY_ID, IDS + "1,Elk,Common\n2,Fox,Rare\n", "Ash Owl, Bog Imp, Elk, Fox"),
    "ids swapped": (BY_ID, IDS + "1,Bog Imp,Rare\n2,Ash Owl,Common\n", "Ash Owl, Bog Imp"),
    "id renamed": (BY_ID, IDS + "2,Fen Fiend,Rare\n", "Ash Owl, Fen Fiend"),
    "other ids": (BY_ID, IDS + "b1,Ash Owl,Common\nb2,Bog Imp,Rare\n", "Ash Owl, Bog Imp, Ash Owl, Bog Imp"),
    "ids added": (BY_NAME, BY_ID, "Ash Owl, Bog Imp"),
    "another printing": (EMB, EMB + "Ash Owl,EMB,300,Common\n", "Ash Owl, Bog Imp, Ash Owl"),
    "a printing alone": (EMB, NUMBERED + "Ash Owl,EMB,300,Common\n", "Ash Owl, Bog Imp, Ash Owl"),
    "reprint": (EMB, EMB.replace("EMB", "TID"), "Ash Owl, Bog Imp, Ash Owl, Bog Imp"),
    "name in another set": ("Name,Set\nAsh Owl,ONE\n", "Name,Set\nAsh Owl,TWO\n", "Ash Owl, Ash Owl"),
    "renamed, same text": (BY_NAME, BY_NAME.replace("Bog Imp", "Fen Fiend"), "Ash Owl, Fen Fiend"),
    "spelling mended": ("Name\nAsh Owl\nBog Impp\n", "Name\nAsh Owl\nBog Imp\n", "Ash Owl, Bog Imp"),
    "a sequel": ("Name\nOwl\nBog Imp II\n", "Name\nOwl\nBog Imp III\n", "Owl, Bog Imp II, Bog Imp III"),
    "namesake in another list": (
        BY_NAME,
        NAMED + "Ash Owl,Rare,A ship.\nElk,Rare,a\nFox,Rare,b\nGnu,Rare,c\n",
        "Ash Owl, Bog Imp, Ash Owl, Elk, Fox, Gnu",
    ),
}


@pytest.mark.parametrize("case", CASES)
def test_a_row_keeps_its_card_only_when_that_is_plain(blank, case):
    first, second, names = CASES[case]
    bring(blank, first)
    bring(blank, second)
    assert ", ".join(card.name for card in blank.cards.all()) == names
    assert not bring(blank, second).diff


@pytest.mark.parametrize("case", ["moved", "swapped", "second set", "renamed", "second set by id"])
def test_so_it_is_in_a_game_that_was_imported_before_files_were_remembered(blank, case):
    first, second, names = CASES[case]
    bring(blank, first)
    ImportMemory.objects.all().delete()
    bring(blank, second)
    assert ", ".join(card.name for card in blank.cards.all()) == names


def test_whoever_held_a_renumbered_card_still_holds_it(blank, ann):
    bring(blank, EMB)
    grant(blank, ann, card="emb-53")
    [_owl, imp] = sorted(bring(blank, CASES["swapped"][1]).diff.lines, key=lambda line: line.name)
    assert (imp.fields, imp.players) == ({"number": ["53", "52"]}, 1)
    [code] = holdings.owned(wallet_of(blank, ann))
    assert blank.cards.get(code=code).name == "Bog Imp"


def test_namesakes_keep_their_cards_when_the_file_is_sorted_anew(blank):
    rows = ["Ash Owl,Common,Hoots.\n", "Ash Owl,Rare,Swoops.\n"]
    bring(blank, NAMED + "".join(rows))
    assert blank.cards.count() == 2
    assert not bring(blank, NAMED + "".join(reversed(rows))).diff


def test_a_new_card_never_takes_the_place_of_a_deleted_one(blank):
    bring(blank, EMB)
    delete(blank, imp := blank.cards.get(name="Bog Imp"))
    bring(blank, EMB.replace("Bog Imp", "Cave Elk"))
    imp.refresh_from_db()
    assert (imp.name, imp.retired, blank.cards.count()) == ("Bog Imp", True, 2)


def test_a_card_renamed_in_the_admin_is_found_under_either_name(blank):
    bring(blank, BY_NAME)
    change(blank, blank.cards.get(name="Bog Imp"), name="Fen Fiend", text="Other.")
    assert not bring(blank, BY_NAME).diff
    assert bring(blank, NAMED + "Fen Fiend,Rare,Other.\n").cards == (0, 0, 1)


def test_each_files_set_can_be_named(blank):
    bring(blank, ONE, set_name="One")
    assert "another set" not in " ".join(bring(blank, ONE, set_name="Two").assumed)
    assert [card.code for card in blank.cards.all()] == ["one-1", "one-2", "two-1", "two-2"]
    assert "another set" in " ".join(bring(blank, CASES["second set"][1]).assumed)
    assert bring(blank, CASES["second set"][1], set_name="Three").cards == (0, 2, 0)


def test_a_boosters_cards_follow_their_codes(blank):
    bring(blank, "Name,Number\nAsh Owl,1\nBog Imp,2\n")
    bring(blank, "Name,Number,Packs\nElk,1,Tide\nFox,2,Tide\n")
    pool = blank.pack_types.get(slug="tide").composed.pool.cards
    assert sorted(blank.cards.get(code=code).name for code in pool) == ["Elk", "Fox"]


@pytest.mark.parametrize("sets", [("", ""), ("SOR", "SHD")])
def test_two_real_sets_that_both_count_from_one(blank, shared_data, sets):
    files = [(shared_data / f"star-wars-unlimited/SWU-{name}.json").read_bytes() for name in ("SOR", "SHD")]
    for data, name in zip(files, sets, strict=True):
        assert bring(blank, data, set_name=name).cards.changed == 0
    assert blank.cards.count() == 1032
    assert {card.set for card in blank.cards.all()} == set(sets)
    assert not any(bring(blank, data).diff for data in files)
