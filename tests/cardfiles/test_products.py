import json
from decimal import Decimal

import pytest

from cardfiles.cardlist import Known
from cardfiles.errors import UnreadableFile
from tests.support.card_files import game_with, names_and_rarities, read, reported, sample, tiers, zipped


def test_mtgjson_sheets_become_tiers():
    cards = read(sample("mtgjson.json"))
    assert list(cards.cards) == ["u1", "u2", "u3", "t1"]
    assert cards.outcomes() == {"card": 4, "merged": 1}
    assert cards.cards["t1"]["kind"] == "token"
    play = cards.packs["play"]
    assert tiers(play) == {"common": {"u1": 1, "u2": 1}, "rare": {"u3": 1}, "foil": {"u1": 3, "t1": 1}}
    assert [tier.get("unique", False) for tier in play["tiers"]] == [True, False, False]
    assert play["layouts"][0] == {
        "weight": 3,
        "slots": [{"count": 2, "tier": "common"}, {"count": 1, "tier": "rare"}],
    }
    assert cards.decks["tid-shallows"]["cards"] == {"u1": 3, "u3": 1}
    for words in ("1 card of other sets", "no foil finish", "not balanced", "1 token"):
        assert words in reported(cards)


def test_a_fixed_sheet_goes_into_the_pack_whole():
    theme = read(sample("mtgjson.json")).packs["theme"]
    assert [sorted(cards) for cards in tiers(theme).values()] == [["u1", "u2"], ["u1"], ["u1"]]
    assert [slot["count"] for slot in theme["layouts"][0]["slots"]] == [2, 1, 1]


def test_another_sets_booster_of_the_same_name_does_not_replace_the_first():
    known = game_with("mtgjson.json")
    other = sample("mtgjson.json").decode().replace("TID", "REF")
    for number in "1234":
        other = other.replace(f'"u{number}"', f'"v{number}"')
    assert list(read(other.replace('"t1"', '"t9"'), known).packs) == ["ref-play", "ref-theme"]
    assert list(read(sample("mtgjson.json"), known).packs) == ["play", "theme"]


def test_draftmancer_settings_custom_cards_and_sheets():
    cards = read(sample("draftmancer.txt"))
    assert cards.cards["tid-8"] == cards.cards["tid-7"] | {"code": "tid-8", "number": "8"}
    assert [cards.cards["tid-7"][key] for key in ("rarity", "cost", "type")] == [
        "uncommon",
        3,
        "Creature — Fish",
    ]
    assert (cards.cards["tid-3"]["name"], cards.cards["tid-3"]["rarity"]) == ("Ebb // Flow", "Rare")
    pack = cards.packs["tide-cube"]
    assert tiers(pack)["Filler"] == {"tid-1": 2, "crab": 1, "tid-7": 1, "tid-8": 1}
    assert pack["layouts"][0]["slots"][1] == {"count": 1, "weights": {"Rare": 7, "Mythic": 1}}
    for words in ("boostersPerPlayer", "printRun", "draft_effects", "asks for a foil"):
        assert words in reported(cards)


@pytest.mark.parametrize(
    "top",
    [
        "[Common(2)]\nA\nB\n[Rare (1)]\nC\n",
        "[Layouts]\n- Usual (1)\n  2 Common\n  1 Rare\n[Common]\nA\nB\n[Rare]\nC\n",
        '[Settings]\n{"layouts": [{"name": "Common", "count": 2}, {"name": "Rare", "count": 1}]}\n'
        "[Common]\nA\nB\n[Rare]\nC\n",
    ],
)
def test_each_way_to_write_a_draftmancer_layout(top):
    slots = [{"count": 2, "tier": "Common"}, {"count": 1, "tier": "Rare"}]
    assert read(top).packs["booster"]["layouts"] == [{"weight": 1, "slots": slots}]


@pytest.mark.parametrize(
    ("order", "weights"),
    [
        ('["A", "B", "A"]', [[3], [1]]),
        ('[["A", "B"]]', [[3, 1]]),
        ('[{"A": 7, "B": 2}]', [[7, 2]]),
        ('[[{"name": "B", "weight": 5}], [{"name": "A", "weight": 4}]]', [[5], [4]]),
    ],
)
def test_predetermined_layouts_become_pack_types(order, weights):
    layouts = '{"A": {"weight": 3, "slots": {"X": 1}}, "B": {"weight": 1, "slots": {"Y": 1}}}'
    cards = read(
        f'[Settings]\n{{"layouts": {layouts}, "predeterminedLayouts": {order}}}\n[X]\nAsh\n[Y]\nOak\n'
    )
    assert [[layout["weight"] for layout in pack["layouts"]] for pack in cards.packs.values()] == weights


@pytest.mark.parametrize("line", ["Card {}", "2 Hero {}, the Bold (TID)"])
def test_a_plain_cube(line):
    cards = read("\n".join(line.format(letter) for letter in "ABCDEFGHIJKLMNOP"))
    assert len(cards.cards) == 16
    assert cards.packs["booster"]["layouts"][0]["slots"] == [{"count": 15, "tier": "Cards"}]
    assert "A cube runs out" in reported(cards)


def test_a_draftmancer_layout_must_name_a_sheet():
    with pytest.raises(UnreadableFile, match="draws on the sheet “Rare”"):
        read('[Settings]\n{"layouts": {"A": {"slots": {"Rare": 1}}}}\n[Common]\nAsh\n')


def test_a_current_forge_edition():
    cards = read(sample("forge.txt"))
    assert len(cards.cards) == 7
    assert (cards.cards["tid-2"]["name"], cards.cards["tid-2"]["artist"]) == ("Crab", "Ann Reed")
    showcase = next(code for code, card in cards.cards.items() if card.get("style") == "showcase")
    assert list(tiers(cards.packs["tides"]).values()) == [
        {"tid-1": 1, "tid-2": 1},
        {"tid-4": 2, "tid-5": 1},
        {"tid-3": 1},
        {showcase: 1},
    ]
    wild = cards.packs["tides"]["layouts"][0]["slots"][2]["weights"]
    assert wild == {"Uncommon": Decimal("0.75"), 'fromSheet("TID showcase")': Decimal("0.25")}
    assert tiers(cards.packs["tides-collector"])['fromSheet("TID Lands")'] == {"tid-6": 3}
    assert cards.boxes["tides-box"]["count"] == 24
    for words in ("BoosterMustContain", "Atoll|OLD", "[tokens]", "Wild+"):
        assert words in reported(cards)


def test_an_old_forge_edition_without_numbers():
    cards = read(
        "[metadata]\nCode=OLD\nName=Old\nBooster=2 Common, 1 UncommonRare, 1 BasicLand ICE\n"
        "ChanceReplaceCommonWith=.125F Rare\n[cards]\nC Ash\nC Ash\nC A R Elm\nU Oak\nR Yew\n"
    )
    assert names_and_rarities(cards) == [("Ash", "C"), ("A R Elm", "C"), ("Oak", "U"), ("Yew", "R")]
    pack = cards.packs["old"]
    assert tiers(pack) == {
        "Common": {"ash": 2, "a-r-elm": 1},
        "UncommonRare": {"oak": 3, "yew": 1},
        "Rare": {"yew": 1},
    }
    assert [(str(each["weight"]), each["slots"][0]["count"]) for each in pack["layouts"]] == [
        ("0.875", 2),
        ("0.125", 1),
    ]
    assert "“BasicLand ICE”, for which there are no cards" in reported(cards)


def test_pocket_packs_then_pull_rates_then_the_cards_again():
    assert read(sample("pocket.json")).packs["moon"]["pool"] == {"cards": ["b9-1", "b9-3"]}
    rated = read(sample("pull_rates.json"), game_with("pocket.json"))
    assert rated.packs["sun"]["layouts"][0]["slots"] == [
        {"count": 2, "tier": "C"},
        {"count": 1, "weights": {"U": 90, "R": 10}},
    ]
    assert "No slot names the rarity “SAR”" in reported(rated)
    assert "No card has the rarity “U”" in reported(rated)
    assert game_with("pocket.json", "pull_rates.json", "pocket.json").packs == rated.packs
    assert (
        read(zipped({"a.json": sample("pull_rates.json"), "b.json": sample("pocket.json")})).packs
        == rated.packs
    )


def test_a_boosters_name_in_another_case_is_the_same_booster():
    assert list(read("name,packs\nAsh,Sun\nOak,SUN; Moon\n").packs) == ["sun", "moon"]


def test_pull_rates_need_their_cards():
    with pytest.raises(UnreadableFile, match="Import that set's cards first"):
        read(sample("pull_rates.json"), Known())


def draftmancer(slots, sheets="[A]\nAsh\nElm\n[B]\nOak\nYew\n", **settings):
    return read(f"[Settings]\n{json.dumps({'layouts': {'Usual': {'slots': slots}}, **settings})}\n{sheets}")


EITHER = {"name": "Either", "count": 2, "sheets": [{"name": "A", "weight": 3}, {"name": "B", "weight": 1}]}


def test_a_draftmancer_slot_picks_one_sheet_for_all_of_its_cards():
    assert draftmancer([EITHER]).packs["booster"]["layouts"] == [
        {"weight": 3, "slots": [{"count": 2, "tier": "A"}]},
        {"weight": 1, "slots": [{"count": 2, "tier": "B"}]},
    ]
    assert [each["weight"] for each in draftmancer([EITHER] * 2).packs["booster"]["layouts"]] == [9, 3, 3, 1]
    assert "in too many ways" in reported(draftmancer([EITHER] * 10))


def test_duplicate_protection_across_sheets_is_reported_where_it_matters():
    shared = "[A]\nAsh\nElm\n[B]\nAsh\nYew\n"
    assert "on two sheets: “Ash”" in reported(draftmancer({"A": 1, "B": 1}, shared))
    assert "two sheets" not in reported(draftmancer({"A": 1, "B": 1}))
    assert "two sheets" not in reported(draftmancer([EITHER], shared))
    assert "two sheets" not in reported(draftmancer({"A": 1, "B": 1}, shared, duplicateProtection=False))
