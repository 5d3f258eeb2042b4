"""Files as people really have them: each is read rightly, or refused by row."""

import datetime
import io
import json
import zipfile

import pytest

from cardfiles.errors import FileTooLarge, UnreadableFile
from tests.support.card_files import (
    SAMPLES,
    names_and_rarities,
    read,
    reported,
    sample,
    tiers,
    workbook,
    zipped,
)


def awkward(name, **options):
    return read((SAMPLES.parent / "awkward" / name).read_bytes(), **options)


def values(cards, key):
    return [card.get(key) for card in cards.cards.values()]


def test_printings_without_numbers_stay_apart_and_the_report_says_how():
    cards = awkward("empty-number-column.csv")
    assert values(cards, "set") == ["ONE", "TWO"]
    assert "identified by name, and by their set" in reported(cards)


@pytest.mark.parametrize(
    ("content", "count"),
    [
        ("name,rarity\nAsh,Common\nAsh,Rare\nAsh,Rare\n", 2),
        ("name,text\nAsh,Flies\nAsh,Swims\nAsh,Digs\nAsh,Swims\nAsh 2,\n", 4),
        ("name,pitch\nAsh,1\nAsh,2\n", 2),
        ("name,Quantity,Condition,Foil\nAsh,1,Mint,yes\nAsh,3,Played,no\n", 1),
    ],
)
def test_a_shared_name_merges_only_rows_that_agree(content, count):
    assert len(read(content).cards) == count


def test_a_subtitle_is_part_of_the_name():
    assert values(awkward("subtitle.json"), "name") == ["Orla, Young Scout", "Orla, Old Marshal"]
    assert values(read("Full Name,Subtitle\nOrla - Scout,Scout\nAsh,\n"), "name") == ["Orla - Scout", "Ash"]


def test_a_nested_rarity_is_found_with_its_set_and_number():
    cards = awkward("nested-rarity.json")
    assert names_and_rarities(cards) == [("Ash Owl", "Common"), ("Bog Imp", "Rare")]
    assert (values(cards, "set"), values(cards, "number")) == (["Embers"] * 2, ["EMB-001", "EMB-002"])


@pytest.mark.parametrize(
    ("path", "rarity"),
    [("prints.tier", "A"), ("tier", "A"), ("prints[0].tier", "A"), ("prints.1.tier", "B"), ("a.b.c", "C")],
)
def test_a_column_is_mapped_from_inside_json(path, rarity):
    record = {"name": "Ash", "prints": [{"tier": "A"}, {"tier": "B"}], "a": {"b": {"c": "C"}}}
    assert values(read(json.dumps([record]), columns={"rarity": path}), "rarity") == [rarity]


def test_cards_wrapped_in_an_object_of_fields():
    cards = read('{"records": [{"id": "r1", "fields": {"Name": "Ash", "Rarity": "Rare", "HP": 3}}]}')
    assert cards.cards == {
        "r1": {"code": "r1", "name": "Ash", "rarity": "Rare", "attributes": {"fields.HP": 3}}
    }


def test_html_becomes_plain_text():
    assert values(awkward("line-break-tag.json"), "text") == ["Flies.\nDraw a card."]
    content = "name,text\nAsh,<p>Pay <Fire> &amp; <T>.</p><span class='x'>If 1<2</span><BR />R&D\n"
    assert values(read(content), "text") == ["Pay <Fire> & <T>.\nIf 1<2\nR&D"]


def test_a_maybeboard_is_reported_and_not_dealt():
    cards = awkward("maybeboard.txt")
    assert len(cards.cards) == len(tiers(cards.packs["booster"])["Cards"]) == 20
    assert [row.reason for row in cards.rows if row.outcome == "skipped"] == ["it is on the maybeboard"] * 10
    assert list(read("name,maybeboard\nAsh,false\nOak,true\n").cards) == ["ash"]


@pytest.mark.parametrize(
    ("paging", "said"),
    [
        ({"totalCount": 5}, ["1 of 5 cards"]),
        ({"count": 9, "next": "/cards?page=2"}, ["1 of 9 cards"]),
        ({"meta": {"pagination": {"pageCount": 3, "total": 3}}}, ["1 of 3 cards"]),
        ({"links": {"next": "/2"}}, ["one page"]),
        ({"count": 1, "totalCount": 1, "has_more": False}, []),
    ],
)
def test_one_page_of_several_says_so(paging, said):
    warnings = read(json.dumps({"data": [{"name": "Ash"}], **paging})).warnings
    assert [words in warning for words, warning in zip(said, warnings, strict=True)] == [True] * len(said)
    assert "2 of 5 cards" in awkward("first-page-of-three.json").warnings[0]


def test_a_czech_list_names_its_encoding():
    cards = awkward("czech.cp1250.csv")
    assert values(cards, "name")[0] == "Černý kůň"
    assert "read as cp1250" in reported(cards)


@pytest.mark.parametrize("name", ["cockatrice.xml", "octgn.xml"])
def test_card_xml(name):
    assert names_and_rarities(awkward(name)) == [("Ash Owl", "Common")]


def test_cockatrice_printings_tokens_and_back_faces():
    cards = read(
        """<cockatrice_carddatabase version="4"><cards>
        <card><name>Ash</name><prop><side>front</side><cmc>2</cmc><pt>3/1</pt></prop>
          <set num="1" rarity="rare" picurl="https://x.example/f.jpg">ONE</set><set num="7">TWO</set></card>
        <card><name>Ember</name><prop><side>back</side></prop>
          <set num="1" picURL="https://x.example/b.jpg">ONE</set></card>
        <card><name>Spark</name><token>1</token></card></cards></cockatrice_carddatabase>"""
    )
    assert list(cards.cards) == ["one-1", "two-7", "spark"]
    assert (values(cards, "power"), values(cards, "kind")) == ([3, 3, None], ["card", "card", "token"])
    assert cards.pictures == {"one-1": ("https://x.example/f.jpg", "https://x.example/b.jpg")}


def test_an_octgn_pack_becomes_a_booster():
    card = '<card name="{0}" id="{0}"><property name="Rarity" value="{1}"/></card>'.format
    pick = '<pick qty="{}" key="Rarity" value="{}"/>'.format
    content = f"""<set name="Embers"><packaging><pack name="Booster">{pick(2, "Common")}<options>
        <option probability="0.875">{pick(1, "Rare")}</option>
        <option probability="0.125">{pick(1, "Mythic")}</option></options></pack></packaging>
        <cards>{card("a", "Common")}{card("b", "Common")}{card("c", "Rare")}{card("d", "Mythic")}
        </cards></set>"""
    pack = read(zipped({"set.xml": content, "meta.xml": "<meta/>"})).packs["booster"]
    assert tiers(pack) == {"Common": {"a": 1, "b": 1}, "Rare": {"c": 1}, "Mythic": {"d": 1}}
    assert [(each["weight"], each["slots"][1]["tier"]) for each in pack["layouts"]] == [
        (7, "Rare"),
        (1, "Mythic"),
    ]


@pytest.mark.parametrize("name", ["cards.ods", "cards.xls"])
def test_other_workbooks_give_the_same_cards(name):
    cards = read(sample(name))
    assert cards.cards == read(sample("cards.csv")).cards
    assert (cards.columns.sheet, cards.rows[1].place) == ("Cards", "Row 4")
    with pytest.raises(UnreadableFile, match="damaged"):
        read(sample(name)[:1500])


def test_an_ods_row_repeated_past_the_limit_is_refused_before_it_is_laid_out():
    with zipfile.ZipFile(io.BytesIO(sample("cards.ods"))) as book:
        parts = {name: book.read(name) for name in book.namelist()}
    repeated = b'<table:table-row table:number-rows-repeated="1000000">'
    parts["content.xml"] = parts["content.xml"].replace(b"<table:table-row>", repeated)
    with pytest.raises(FileTooLarge):
        read(zipped(parts))


@pytest.mark.parametrize(
    ("row", "key", "value"),
    [
        ('"Big" Bob,"one, two",1', "name", '"Big" Bob'),
        ('"Big" Bob,"one, two",1', "text", "one, two"),
        ('Ash,"He said \\"go, go\\"",1', "text", 'He said "go, go"'),
        ('Ash,"First, this.\nThen that.",1', "text", "First, this.\nThen that."),
        ("Ash,,0.125", "attributes", {"power": 0.125}),
        ("Ash,,1.500", "power", 1500),
        ("Ash,,2 blue", "attributes", {"power": "2 blue"}),
    ],
)
def test_an_odd_cell_is_read_as_it_was_meant(row, key, value):
    assert values(read(f"name,text,power\n{row}\n"), key) == [value]


def test_a_decimal_in_json_is_not_taken_for_thousands():
    [card] = read('[{"name": "Ash", "power": 2.500}]').cards.values()
    assert (card["power"], card["attributes"]) == (None, {"power": 2.5})


def test_a_formulas_error_changes_nothing_and_is_reported():
    cards = read("name,rarity,cost\nAsh,Rare,#REF!\n#N/A,Rare,1\n")
    assert cards.cards == {"ash": {"code": "ash", "name": "Ash", "rarity": "Rare"}}
    assert "Row 2 “#REF!”" in reported(cards)
    assert cards.rows[1].reason == "its name is a formula's error"


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ('name,rarity\n"Oak,Rare\nElm,Rare\nYew 12",Rare\n', "Row 2: a quotation mark"),
        ('name\trarity\ttext\nOak\tRare\t"Go\nElm\tRare\tNow"\n', "Row 2: a quotation mark"),
        (f"name,text\nAsh,{'x' * 5001}\n", "Row 2: the text .* is longer than 5,000"),
        ("id,name\n1.23457E+11,Ash\n", "Row 2: a spreadsheet has turned the code"),
        ("number,name\n2-Jan,Ash\n", "Row 2: a spreadsheet has turned the number"),
        (workbook(A=[["name", "number"], ["Ash", datetime.date(2030, 1, 2)]]), "Row 2: a spreadsheet has"),
        ("<set name='A'>\n<cards></set>", "Line 2: the XML is not valid"),
        ('<!DOCTYPE set [<!ENTITY a "b">]><set name="&a;"/>', "entities"),
    ],
    ids=range(8),
)
def test_a_cell_that_cannot_be_read_rightly_is_refused_by_row(content, cause):
    with pytest.raises(UnreadableFile, match=cause):
        read(content)
