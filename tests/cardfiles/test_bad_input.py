import gzip
import re
import tracemalloc
from contextlib import suppress

import pytest

from cardfiles import limits
from cardfiles.errors import FileTooLarge, UnreadableFile
from tests.support.card_files import game_with, read, sample, workbook, zipped

BOOK = workbook(Cards=[["name"], ["Ash"]])


def bomb():
    return b"a" * (limits.UNPACKED_BYTES + 1)


TOO_LARGE = {
    "size": lambda: b"a" * (limits.FILE_BYTES + 1),
    "gzip": lambda: gzip.compress(b"a" * limits.MEGABYTE) * 2000,
    "zip": lambda: zipped({"cards.csv": bomb()}),
    "xlsx": lambda: zipped({"[Content_Types].xml": "", "xl/sharedStrings.xml": bomb()}),
    "xlsx tags": lambda: zipped({"[Content_Types].xml": "", "xl/styles.xml": "<a/>" * 1_000_000}),
    "lines": lambda: "name\n" + "\n" * limits.LINES + "Ash",
    "columns": lambda: "name" + ",x" * limits.COLUMNS + "\nAsh",
    "rarities": lambda: "name,rarity\n" + "".join(f"c{n},r{n}\n" for n in range(limits.RARITIES + 1)),
    "JSON values": lambda: "[" + "[]," * limits.VALUES + "[]]",
    "JSON nesting": lambda: "[" * 100_000,
    "JSON wrappers": lambda: '{"data":' * 200 + "[]" + "}" * 200,
    "Lua nesting": lambda: "Config = " + "{" * 100_000,
    "Lua doubling": lambda: "Config = {} a = 'x'" + " a = a .. a" * 60,
    "Lua brackets": lambda: "Config = {" + "(" * 100_000,
}


@pytest.mark.parametrize("limit", TOO_LARGE)
def test_past_a_limit_is_refused_in_bounded_memory(limit):
    content = TOO_LARGE[limit]()
    tracemalloc.start()
    try:
        with pytest.raises(FileTooLarge, match="which is the limit"):
            read(content)
        assert tracemalloc.get_traced_memory()[1] < 3 * limits.UNPACKED_BYTES
    finally:
        tracemalloc.stop()


def test_too_many_rows(monkeypatch):
    monkeypatch.setattr(limits, "ROWS", 3)
    assert len(read("name\nA\nB\nC").cards) == 3
    with pytest.raises(FileTooLarge, match="more than 3 rows"):
        read("name\nA\nB\nC\nD")


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "empty"),
        (b"{}", "no cards"),
        (b"[]", "no cards"),
        (b"Dear Ann,\nhere are the cards.\n", "Say which column"),
        (b"The cards for the next set are nearly ready\n" * 20, "Say which column"),
        (b"<!doctype html><p>Sign in", "web page"),
        (b"%PDF-1.7", "PDF"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1", "damaged or locked with a password"),
        (zipped({"content.xml": ""}), "OpenDocument"),
        (zipped({"ash.png": ""}), "Import art"),
        (zipped({"cards.gz": gzip.compress(zipped({"a.csv": "name\nAsh"}))}), "zip inside a zip"),
        (gzip.compress(sample("cards.csv"))[:-20], "damaged"),
        (BOOK[:-200], "damaged"),
        (zipped({"[Content_Types].xml": "<", "xl/workbook.xml": ""}), "workbook is damaged"),
        (b'[{"name": "Ash", "id": ' + b"9" * 5000 + b"}]", "number too large"),
    ],
)
def test_what_is_not_a_card_list_is_named(content, cause):
    with pytest.raises(UnreadableFile, match=cause):
        read(content)


def test_control_characters_and_half_surrogates_are_dropped():
    cards = read('[{"id": "a\\u0000b", "name": "A\\ud800sh\\u0007", "cost": 1e999999}]')
    assert cards.cards == {
        "ab": {"code": "ab", "name": "Ash", "cost": None, "attributes": {"cost": "1E+999999"}}
    }


@pytest.mark.parametrize("name", ["mtgjson.json", "pull_rates.json", "draftmancer.txt", "configbooster.lua"])
def test_a_value_of_the_wrong_kind_anywhere_is_read_or_refused(name):
    text, known = sample(name).decode(), game_with("pocket.json", "configcards.lua")
    values = re.finditer(r"""(?<=[:=] )(?:"[^"]*"|'[^']*'|[\w.]+|\{[^{}]*\}|\[[^\[\]]*\])""", text)
    outcomes = []
    for value in values:
        for wrong in ("{}", "[[1]]", '"x"', "-1", "true", "0"):
            with suppress(UnreadableFile):
                outcomes.append(read(text[: value.start()] + wrong + text[value.end() :], known))
    assert outcomes
