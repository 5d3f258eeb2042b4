from decimal import Decimal

import pytest

from cardfiles.errors import UnreadableFile
from cardfiles.loose_json import parse_json


def test_comments_and_trailing_commas_leave_numbers_exact():
    text = '# weights\n{"a": [9999999999999.999999, 1.10,], /* b */ "b": "x//y", // c\n}'
    document = parse_json(text)
    assert document == {"a": [Decimal("9999999999999.999999"), Decimal("1.10")], "b": "x//y"}
    assert str(document["a"][1]) == "1.10"


def test_json_lines_may_have_comments_between_them():
    assert parse_json('// one\n{"a": 1}\n# two\n{"a": 2}\n') == [{"a": 1}, {"a": 2}]


@pytest.mark.parametrize(
    ("text", "document"),
    [
        ('{"a": 1, # one\n "b": "#2 \\" // c", # two\n}', {"a": 1, "b": '#2 " // c'}),
        ('{"a": 1,}\n{"a": [2, /* two */],} # end', [{"a": 1}, {"a": [2]}]),
        ('["two\nlines", NaN, // c\r\n]', ["two\nlines", None]),
    ],
)
def test_every_kind_of_comment_may_stand_anywhere(text, document):
    assert parse_json(text) == document


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('[// é\n{"a": 1,},\n{"é" 2}]', "Line 3, column 6"),
        ('{"a": {"name": "Ash"}, "a": {"name": "Oak"},}', "appears twice"),
        ('{"a": 1}\n{"a" 2}\n', "Line 2, column 6"),
        ('[/* é\n é */ 1,\n {"é" 2}]', "Line 3, column 7"),
        ("[1,\n / 2]", "Line 2, column 2"),
        ("[/**/" + "[" * 100_000, "levels of nesting"),
    ],
    ids=range(6),
)
def test_a_fault_is_named(text, cause):
    with pytest.raises(UnreadableFile, match=cause):
        parse_json(text)
