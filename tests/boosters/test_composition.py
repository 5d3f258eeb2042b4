from decimal import Decimal

import pytest
from pydantic import BaseModel, ValidationError

from boosters.composition import Composition
from boosters.exact import as_decimal, millionths
from boosters.validation import explain


class Pack(Composition):
    slug: str
    name: str


class Game(BaseModel):
    packs: list[Pack]


@pytest.mark.parametrize(
    ("text", "parts", "shown"),
    [
        ("33.33", 33_330_000, "33.33"),
        ("1e2", 10**8, "100"),
        ("0.00000100", 1, "0.000001"),
        ("0e99999", 0, "0"),
    ],
)
def test_numbers_are_read_exactly(text, parts, shown):
    assert (millionths(text), str(as_decimal(parts))) == (parts, shown)


@pytest.mark.parametrize(
    "text", ["0.0000001", "NaN", "inf", "1e999999999", "1e-999999999", "", "1." + "0" * 40 + "1"]
)
def test_other_numbers_are_refused(text):
    with pytest.raises(ValueError, match=r"decimals|not a number|too large"):
        millionths(text)


def test_scalars_may_come_as_text_or_as_numbers():
    typed = {"name": "7", "percent": "0.1", "unique": "true", "entries": [{"card": "12", "weight": "2.50"}]}
    parsed = {"name": 7, "percent": 0.1, "unique": True, "entries": [{"card": 12, "weight": Decimal("2.5")}]}
    pack = Pack.model_validate({"slug": "p", "name": "P", "size": "3", "tiers": [typed]})
    assert pack.stored() == Composition.model_validate({"size": 3, "tiers": [parsed]}).stored()
    assert pack.stored()["tiers"][0]["entries"] == [{"card": "12", "weight": "2.5"}]


@pytest.mark.parametrize(
    ("keys", "sentence"),
    [
        ({"sise": 3}, ": Unknown key “sise”. Did you mean “size”?"),
        ({"tiers": [{"name": "A", "alwais": 1}]}, ", tier “A”: Unknown key “alwais”. Did you mean “always”?"),
        ({"rules": [], "guaranteed": {"count": 1, "form": []}}, "Did you mean “from”?"),
        ({"size": 10**6}, ", size: It must be at most 200, not “1000000”."),
        ({"size": True}, ", size: “true” is not a number."),
        ({"size": Decimal("1e999999999")}, "is too large."),
        ({"fixed": {}, "rules": []}, ": It has fixed and rules; keep only one of them."),
        ({"pity": [{"tiers": ["A"], "boost": 2}]}, ", pity rule 1: boost_after and boost go together"),
        (
            {"tiers": [{"name": "A", "entries": [{"card": "c", "weight": 0}]}]},
            "entry 1, weight: It must be more",
        ),
        ({"tiers": [{"name": "A", "percent": "1.2345678"}]}, "1.2345678 has more than six decimals."),
        ({"tiers": [{"name": "A", "colour": "red;"}]}, "colour: “red;” is not a colour such as #3b82f6."),
        ({"tiers": [{"name": "A", "entries": [{"rarity": []}]}]}, "entry 1, rarity: It needs at least 1"),
        ({"tiers": [{"entries": []}]}, ", tier 1: “name” is missing."),
    ],
)
def test_a_fault_is_explained_with_its_place(keys, sentence):
    data = {"packs": [{"slug": "big", "name": "Big Pack", **keys}]}
    with pytest.raises(ValidationError) as caught:
        Game.model_validate(data)
    message = explain(caught.value, Game, data)
    assert message.startswith("In pack “Big Pack” (big)")
    assert sentence in message


def pity(*tiers):
    return [{"tiers": list(tiers), "within": 5}]


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (
            {"fixed": {"Old": 1, "New": 2}, "pity": pity("Old", "New")},
            {"fixed": {"New": 3}, "pity": pity("New")},
        ),
        (
            {"tiers": [{"name": "Old", "entries": [{"rarity": "Old"}]}], "pity": pity("Old")},
            {"tiers": [{"name": "Old", "entries": [{"rarity": "New"}]}], "pity": pity("Old")},
        ),
        (
            {"rules": [{"rarity": "Old", "chance": 1}], "guaranteed": {"count": 1, "from": ["Old"]}},
            {
                "rules": [{"name": "New", "rarity": "New", "chance": "1"}],
                "guaranteed": {"count": 1, "from": ["New"]},
            },
        ),
        (
            {
                "rules": [{"rarity": name, "max": 2, "chance": 1} for name in ("Old", "New")],
                "pity": pity("Old"),
            },
            {"rules": [{"rarity": "New", "max": 4, "chance": "2"}], "pity": pity("New")},
        ),
    ],
)
def test_a_pack_follows_a_renamed_or_merged_rarity(before, after):
    pack = Composition.model_validate(before)
    assert "Old" in pack.references().rarities
    renamed = pack.with_rarity_renamed("Old", "New")
    assert (renamed.stored(), renamed.references().rarities) == (after, {"New"})
