import csv
import gzip
import io
import json
from urllib.parse import quote

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cardfiles.cardlist import Known
from cardfiles.codes import identities
from cardfiles.errors import UnreadableFile
from cardfiles.options import ColumnsNeeded
from tests.support.card_files import names_and_rarities, read, reported, sample, workbook, zipped

CLEAN = sample("cards.csv").decode()
HEADER, *ROWS = csv.reader(io.StringIO(CLEAN))
RECORDS = json.loads(sample("cards.json"))["cards"]


def written(rows, **dialect):
    csv.writer(text := io.StringIO(), **dialect).writerows(rows)
    return text.getvalue()


def under(header):
    return written([header.split(","), *ROWS], delimiter=";")


SAME_CARDS = {
    "tabs": written([HEADER, *ROWS], delimiter="\t"),
    "bars": written([HEADER, *ROWS], delimiter="|"),
    "sep line": "sep=;\n" + written([HEADER, *ROWS], delimiter=";"),
    "all quoted": written([HEADER, *ROWS], quoting=csv.QUOTE_ALL),
    "old Mac": CLEAN.replace("\n", "\r").encode("mac_roman"),
    "Windows": CLEAN.replace("\n", "\r\n").encode("cp1252"),
    "UTF-16": CLEAN.encode("utf-16"),
    "title": written([["Ember, first edition"], ["Name", "Ember"], [], HEADER, *ROWS]),
    "title in brackets": "[Ember]\n" + CLEAN,
    "clutter": written(
        [HEADER, ["---"] * 8, *ROWS[:2], [""] * 8, ["# later"], HEADER, *ROWS[2:], ["Total", 5]]
    ),
    "margin": written([["", *row, ""] for row in [HEADER, *ROWS]]),
    "other case": under("ID, Card Name ,RARITY,Set,Card #,Cost (mana),Power,Text").replace(
        "Ember;", " Ember ;"
    ),
    "French": under("Code,Nom,Rareté,Extension,N°,Coût,Puissance,Texte"),
    "German": under("ID,Kartenname,Seltenheit,Erweiterung,Nr.,Kosten,Stärke,Regeltext"),
    "Spanish": under("Código,Nombre,Rareza,Colección,Número,Coste,Poder,Texto"),
    "rarity by its values": under("id,name,Tier,set,number,cost,power,text"),
    "rarity in other case": CLEAN.replace("Hound,Common", "Hound,COMMON"),
    "set in other case": CLEAN.replace("Ember,1,1,", "EMBER,1,1,"),
    "spreadsheet numbers": CLEAN.replace(",1500,", ',"1,500",').replace("Ember,1,1,", "Ember,1.0,1.0,"),
    "terminal colours": CLEAN.replace("Ash Sprite", "\x1b[32mAsh Sprite\x1b[0m"),
    "rarity with a full stop": CLEAN.replace("Sprite,Common", "Sprite,Common."),
    "gzip": gzip.compress(CLEAN.encode()),
    "zip": zipped({"ember/cards.csv": CLEAN, "__MACOSX/._cards.csv": b"\0"}),
    "xlsx": workbook(Cards=[HEADER, *([int(c) if c.isdigit() else c for c in row] for row in ROWS)]),
    "xlsx with a cover": workbook(
        Notes=[["Name", "Ember"], ["Draft 3"]], Cards=[["Ember"], [], HEADER, *ROWS]
    ),
    "JSON": sample("cards.json"),
    "bare JSON list": json.dumps(RECORDS),
    "JSON Lines": "\n".join(map(json.dumps, RECORDS)),
    "JSON by hand": "// Ember\n" + json.dumps(RECORDS).replace("}", ",}"),
    "JSON by id": json.dumps({r["id"]: {k: v for k, v in r.items() if k != "id"} for r in RECORDS}),
    "JSON by set": json.dumps(
        [{"name": "Ember", "cards": [{k: v for k, v in r.items() if k != "set"} for r in RECORDS]}]
    ),
    "JSON with nested values": json.dumps({"data": [r | {"rarity": {"name": r["rarity"]}} for r in RECORDS]}),
    "JSON rows": json.dumps([HEADER, *ROWS]),
}


def test_the_clean_file():
    cards = read(CLEAN).cards
    assert list(cards) == ["e1", "e2", "e3", "e4", "e5"]
    assert cards["e3"] == dict(
        zip(["code", *HEADER[1:]], [*ROWS[2][:5], 3, 1500, 'They call it "Toast".'], strict=True)
    )


@pytest.mark.parametrize("form", SAME_CARDS)
def test_each_way_of_saving_gives_the_same_cards(form):
    assert read(SAME_CARDS[form]).cards == read(CLEAN).cards


def test_every_row_is_accounted_for():
    cards = read("My set\nname,rarity\nAsh,Common\n\n,Rare\nASH,common\nOak,\n")
    assert [(row.place, row.outcome, row.reason) for row in cards.rows] == [
        ("Row 1", "skipped", "it is above the header"),
        ("Row 3", "card", ""),
        ("Row 5", "skipped", "it has no name"),
        ("Row 6", "merged", "it repeats Row 3"),
        ("Row 7", "card", ""),
    ]
    assert "another rarity was merged" in reported(read("id,name,rarity\n1,Ash,Common\n1,Ash,Rare\n"))


@pytest.mark.parametrize(
    ("content", "codes"),
    [
        ("id,set,number,name\n007,A,1,Ash\n7,A,1,Ash\n", ["007", "7"]),
        ("set,number,name\nA,001,Ash\nB,1,Ash\na,1,Ash\n", ["a-1", "b-1"]),
        ("set,name\nA,Ash Sprite\na,ash  sprite\n,Ash Sprite\n", ["ash-sprite"]),
        ("set,name\nA,Ash Sprite\nB,Ash Sprite\n", ["ash-sprite", "ash-sprite-b"]),
        ("id,name\nA/1,Ash\n,Oak\n", ["A-1", "oak"]),
        ("id,number,name\n-,n/a,Ash\n-,n/a,Oak\n", ["ash", "oak"]),
        ("name,position\nAnn,Back\nBo,Back\nCy,Back\n", ["ann", "bo", "cy"]),
        ("set,number,name\nA,1,Ash\nA,1,Oak\n", ["a-1", "a-1-oak"]),
    ],
)
def test_identity_is_the_id_else_set_and_number_else_name(content, codes):
    assert list(read(content).cards) == codes


def test_names_that_differ_only_in_a_symbol_are_two_cards_in_either_order():
    one, other = read("name\nNidoran ♀\nNidoran ♂\n"), read("name\nNidoran ♂\nNidoran ♀\n")
    assert len(one.cards) == 2
    assert one.cards == other.cards


@settings(max_examples=60, derandomize=True, deadline=None)
@given(
    st.text(min_size=1, max_size=150) | st.sampled_from([".", "..", "a/b", "x" * 200]),
    st.sampled_from(["id", "name"]),
)
def test_any_code_fits_in_a_path_segment(text, key):
    for code in read(json.dumps([{"name": "Ash", key: text}, {"name": "Oak"}])).cards:
        assert 0 < len(code) <= 100
        assert "/" not in code
        assert min(code) >= " "
        assert quote(code).strip(".")


def test_a_file_without_ids_finds_the_games_card_and_one_with_ids_adopts_a_named_card():
    with_ids = Known(read(CLEAN).all_cards())
    assert list(read("name,rarity\nkiln keeper,Rare\n", with_ids).cards) == ["e4"]
    assert list(read("name,set\nKiln Keeper,Frost\n", with_ids).cards) == ["kiln-keeper"]
    by_name = Known(read("name\nKiln Keeper\n").all_cards())
    assert list(read("id,name\nk1,Kiln Keeper\n", by_name).cards) == ["kiln-keeper"]
    assert list(read("id,name\nk1,Kiln Keeper\n", with_ids).cards) == ["k1"]
    assert [identity.by for identity in identities(with_ids.cards["e4"])] == ["id", "number", "name"]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("name,rarity\nAsh,Common\nVesna, Last Spark,Rare\n", "Row 3 has 3 cells, but the header has 2"),
        ('name,rarity\nAsh,Common\n"Oak,Rare\nElm,Rare\n', "Row 3: a quotation mark"),
        ('name,rarity\n"Oak,Rare\n"Elm",Rare\n', "Row 2: a quotation mark"),
        ("id,name\n1,Ash\n1,Oak\n", "Row 3: the id “1” belongs to “Oak” here, but to “Ash” in Row 2"),
        ("name,rarity,rarity\nAsh,Rare,Rare\nOak,Rare,Common\n", "Row 3: columns 2 and 3 are both called"),
        ('[{"name": "Ash"},\n {"name" "Oak"}]', "Line 2, column 10"),
        ('[{"name": "Ash"}, {"name": "O', "the JSON is not valid"),
        ('{"a": {"name": "Ash"}, "a": {"name": "Oak"}}', "appears twice"),
        (CLEAN.replace("Ash", "A\0sh"), "Line 2 holds a NUL"),
        ("name,rarity\n", "no cards"),
        (f"name\n{'x' * 301}\n", "Row 2: the name"),
    ],
)
def test_an_ambiguous_file_names_its_row_and_cause(content, cause):
    with pytest.raises(UnreadableFile, match=cause):
        read(content)


def test_a_rarity_takes_its_usual_spelling():
    assert {rarity for _, rarity in names_and_rarities(read("name,rarity\nA,RARE\nB,Rare\nC,Rare\n"))} == {
        "Rare"
    }


def test_stray_quotes_stay_in_a_name():
    assert names_and_rarities(read('name,rarity\n"Big" Bob,Rare\n"Ann" ,Rare\n')) == [
        ('"Big" Bob', "Rare"),
        ("Ann", "Rare"),
    ]
    assert names_and_rarities(read('name\trarity\n"Big Bob\tRare\n')) == [('"Big Bob', "Rare")]


def test_unknown_headers_are_mapped_by_header_or_position():
    content = "一覧\n呼び名,色,希少度\n火の竜,赤,レア\n氷の竜,青,コモン\n"
    with pytest.raises(ColumnsNeeded, match="呼び名") as asked:
        read(content)
    assert asked.value.columns.sample[0] == ["火の竜", "赤", "レア"]
    expected = [("火の竜", "レア"), ("氷の竜", "コモン")]
    assert names_and_rarities(read(content, columns={"name": "呼び名", "rarity": "3"})) == expected
    with pytest.raises(ColumnsNeeded, match="no column “Title”"):
        read(content, columns={"name": "Title"})


def test_a_file_with_no_header():
    cards = read("Ash,Common\nOak,Rare\n", columns={"name": "1"}, header_row=0)
    assert names_and_rarities(cards) == [("Ash", "Common"), ("Oak", "Rare")]


def test_a_sheet_is_chosen_by_name():
    book = workbook(Old=[["name", "rarity"], ["Ash", "C"]], New=[["name", "rarity"], ["Oak", "R"]])
    assert "and not “New”" in reported(read(book))
    assert names_and_rarities(read(book, sheet="new")) == [("Oak", "R")]
    with pytest.raises(UnreadableFile, match="The sheets are “Old”, “New”"):
        read(book, sheet="Next")


def test_values_that_do_not_fit_are_reported():
    cards = read("name,cost,ability\nAsh,X,Guard\nOak,2,Draw a card.\n")
    assert cards.cards["ash"] == {
        "code": "ash",
        "name": "Ash",
        "cost": None,
        "ability": "guard",
        "attributes": {"cost": "X"},
    }
    assert cards.cards["oak"]["text"] == "Draw a card."
    assert "Row 2 “X”" in reported(cards)
