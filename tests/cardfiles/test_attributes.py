import json

import pytest

from tests.support.card_files import SAMPLES, read, reported, sample, tiers


def column(cards, name):
    return [card["attributes"].get(name) for card in cards.cards.values()]


def test_unknown_headers_are_kept():
    [card] = read((SAMPLES.parent / "awkward" / "unknown-headers.csv").read_bytes()).cards.values()
    assert card["attributes"] == {
        "abilities": "Flies",
        "COST_VALUE": 2,
        "Lore": "It sleeps in chimneys.",
        "Might": 3,
    }


@pytest.mark.parametrize(
    ("cells", "typed"),
    [
        (["3", "-1", "1.5", "５００", "-", ""], [3, -1, 1.5, 500, None, None]),
        (["1,200", "1\xa0200", "１．５", "1.5E+00", "n/a"], [1200, 1200, 1.5, 1.5, None]),
        (["1.200", "1,5"], [1200, 1.5]),
        (["3", "*"], ["3", "*"]),
        (["007", "8"], ["007", "8"]),
        (["12345678901234567890"], ["12345678901234567890"]),
        (["Yes", "no", "TRUE"], [True, False, True]),
        (["Flying; Haste", "Guard"], [["Flying", "Haste"], ["Guard"]]),
        (["Beast, Undead", "Beast"], [["Beast", "Undead"], ["Beast"]]),
        (["Vesna, Last Spark", "Orla"], ["Vesna, Last Spark", "Orla"]),
        (["Draw a card; then discard one.", "Flies"], ["Draw a card; then discard one.", "Flies"]),
    ],
)
def test_a_column_is_typed_from_its_values(cells, typed):
    content = "name\tx\n" + "".join(f"Card {n}\t{cell}\n" for n, cell in enumerate(cells))
    assert json.dumps(column(read(content), "x")) == json.dumps(typed)


def test_a_cost_that_is_no_number_is_kept_as_written():
    cards = read("name,Mana Cost\nAsh,2RR\nOak,3\n")
    assert [card["cost"] for card in cards.cards.values()] == [None, 3]
    assert column(cards, "Mana Cost") == ["2RR", "3"]


def test_json_objects_and_lists():
    record = {"name": "Ash", "stats": {"hp": 3}, "tags": ["a"], "attacks": [{"name": "Peck", "cost": [1, 2]}]}
    assert read(json.dumps([record])).cards["ash"]["attributes"] == {
        "stats.hp": 3,
        "tags": ["a"],
        "attacks": ["name: Peck; cost: 1, 2"],
    }


def test_columns_with_no_header_or_the_same_header_are_all_kept_unless_left_out():
    content = "name,hp,,hp,Price\nAsh,1,2,3,4\n"
    assert read(content, columns={"Price": ""}).cards["ash"]["attributes"] == {
        "hp": 1,
        "Column 3": 2,
        "hp (4)": 3,
    }


def test_what_a_card_cannot_hold_whole_is_split_or_reported():
    attributes = read(f"name,story\nAsh,{'x' * 6000}\n").cards["ash"]["attributes"]
    assert attributes == {"story": "x" * 5000, "story (part 2)": "x" * 1000}
    wide = read("name" + "".join(f",c{n}" for n in range(101)) + "\nAsh" + ",1" * 101)
    assert len(wide.cards["ash"]["attributes"]) == 100
    assert "later columns were left out (1): Row 2" in reported(wide)


def test_pictures_are_found_by_header_or_by_value():
    front, back = "https://x.example/1.png", "https://x.example/2"
    assert read(f"name,Image URL,Back\nAsh,{front},{back}\nOak,,\n").pictures == {"ash": (front, back)}
    assert read("name,Scan,Art\nAsh,art/ash.jpg,Ann Reed\n").pictures == {"ash": ("art/ash.jpg", "")}
    sizes = [{"name": "Ash", "images": {"small": back, "large": front}}]
    assert read(json.dumps(sizes)).pictures == {"ash": (front, "")}


def test_foil_sheets_deal_foils_when_asked():
    assert read(sample("mtgjson.json")).offers == {"foils"}
    cards = read(sample("mtgjson.json"), foils=True)
    assert tiers(cards.packs["play"])["foil"] == {"u1-foil": 3, "t1-foil": 1}
    assert tiers(cards.packs["play"])["common"] == {"u1": 1, "u2": 1}
    assert cards.cards["u1-foil"].items() >= {"variant_of": "u1", "variant": "Foil", "finish": "foil"}.items()
    assert "no foil finish" not in reported(cards)
    forge = tiers(read(sample("forge.txt"), foils=True).packs["tides"])
    assert (forge["Uncommon+"], next(iter(forge.values()))) == ({"tid-3-foil": 1}, {"tid-1": 1, "tid-2": 1})


def test_printings_are_linked_when_asked_but_namesakes_with_other_rules_are_not():
    content = "id,name,set,hp\n1,Ash,A,3\n2,Ash,B,3\n3,Ash,A,3\n4,Ash,A,3\n5,Ash,A,9\n"
    offered = read(content)
    assert offered.offers == {"link_printings"}
    assert not any("variant_of" in card for card in offered.cards.values())
    cards = read(content, link_printings=True).cards.values()
    assert [(card.get("variant_of"), card.get("variant")) for card in cards] == [
        (None, None),
        ("1", "B"),
        ("1", "Alternate art"),
        ("1", "Alternate art 4"),
        (None, None),
    ]


def test_the_foil_of_a_linked_printing_goes_under_the_first():
    cards = read(sample("forge.txt"), foils=True, link_printings=True).cards.values()
    assert [card["variant"] for card in cards if card.get("variant_of") == "tid-5"] == [
        "showcase",
        "showcase Foil",
    ]
