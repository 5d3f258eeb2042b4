from dataclasses import replace

import pytest

from boosters.catalog import Card, Deck
from boosters.errors import DraftPack, InvalidPack
from tests.boosters.examples import catalog_of, compiled

BASE = catalog_of(Common=(80, 3), Rare=(20, 1), Mythic=(0, 0))
CATALOG = replace(
    BASE,
    cards=[*BASE.cards, Card("coin", "Coin", "Common", kind="token")],
    decks=[Deck("old", "Old Deck", {"gone": 2})],
    deleted={"gone": "Lost Knight"},
)
COMMONS = {"name": "A", "entries": [{"rarity": "Common"}]}
FILLER = {"rarity": "Common", "chance": 1}


def one_tier(*entries):
    return {"tiers": [{"name": "A", "always": 1, "entries": list(entries)}]}


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        (one_tier({"card": "gone"}), "tier “A” names the card “Lost Knight” (gone), which was deleted."),
        (one_tier({"deck": "old"}), "“Old Deck” (old), which is empty"),
        (one_tier({"deck": "olde"}), "“olde”, which this game does not have. Did you mean “old”?"),
        (one_tier({"rarity": "rare"}), "Did you mean “Rare”?"),
        (one_tier({"rarity": "Mythic"}), "draws on Mythic, but the pool has 0"),
        (one_tier(), "tier “A” has 0 entries"),
        ({"pool": {"cards": ["coin"]}}, "the token “Coin”"),
        ({"pool": {"cards": []}}, "holds 0 cards"),
        ({"tiers": [COMMONS, COMMONS]}, "two tiers are named “A”"),
        ({"tiers": [{**COMMONS, "percent": "99.999999"}]}, "total 99.999999%"),
        ({"tiers": [{**COMMONS, "between": [4, 5]}]}, "1 card of its 5 can be left to chance"),
        ({"tiers": [{**COMMONS, "percent": 100, "unique": True}]}, "has only 3, but a pack can ask it for 5"),
        ({"tiers": [COMMONS], "layouts": [{"slots": [{"tier": "B"}]}]}, "a layout names “B”"),
        ({"tiers": [{**COMMONS, "always": 1}], "layouts": [{"slots": [{"tier": "A"}]}]}, "takes no always"),
        ({"tiers": [COMMONS], "layouts": [{"slots": [{"tier": "A", "count": 150}] * 2}]}, "has 300 cards"),
        ({"pity": [{"tiers": ["Rar"], "within": 3}]}, "a pity rule names “Rar”"),
        ({"rules": []}, "can fill only 0 of its 5"),
        ({"rules": [FILLER, {**FILLER, "name": "Again"}]}, "2 rules cover “Common”"),
        (
            {"rules": [FILLER], "guaranteed": {"count": 6, "from": ["Common"]}},
            "guarantees 6 cards, but holds 5",
        ),
        (
            {"rules": [FILLER, {"rarity": "Rare", "max": 1, "chance": 1}]}
            | {"guaranteed": {"count": 2, "from": ["Rare"]}},
            "guarantees 2 cards, but the rules that it lists allow only 1",
        ),
    ],
)
def test_a_refusal_names_the_pack_the_cause_and_the_figure(keys, cause):
    with pytest.raises(InvalidPack, match=r"^Pack “Test Pack”: ") as refusal:
        compiled(keys, CATALOG)
    assert cause in str(refusal.value)
    assert not isinstance(refusal.value, DraftPack)


@pytest.mark.parametrize(
    ("keys", "catalog"),
    [({"tiers": []}, CATALOG), ({"pool": {"set": "next"}}, CATALOG), ({}, catalog_of(Common=(100, 0)))],
)
def test_an_unfinished_pack_is_a_draft(keys, catalog):
    with pytest.raises(DraftPack, match="not finished"):
        compiled(keys, catalog)


@pytest.mark.parametrize(
    ("keys", "warning"),
    [
        ({"pity": [{"tiers": ["Mythic"], "within": 3}]}, "that pity rule is idle"),
        ({"pity": [{"tiers": ["Mythic", "Rare"], "within": 3}]}, "pity gives Rare instead"),
        (
            {"fixed": {"Rare": 1}, "pity": [{"tiers": ["Rare"], "boost_after": 1, "boost": 2}]},
            "changes nothing",
        ),
        ({"rules": [FILLER]}, "No rule covers Rare, so its 1 card cannot drop"),
        ({"rules": [FILLER, {"style": "Foil", "chance": 1}]}, "“Foil” has no card"),
        (
            {"size": 1, "tiers": [{**COMMONS, "always": 1}, {**COMMONS, "name": "B", "percent": 9}]},
            "never rolled",
        ),
        (
            {"rules": [FILLER, {"rarity": "Rare", "chance": 100, "gate": True}]},
            "No slot is ever left for “Common”",
        ),
        ({"protect_duplicates": True}, "duplicate protection does nothing"),
    ],
)
def test_nothing_drops_out_in_silence(keys, warning):
    assert warning in " ".join(compiled(keys, CATALOG).warnings)


def test_a_pool_holds_no_tokens_but_a_tier_may():
    assert "coin" not in compiled({}, CATALOG).codes
    assert compiled(one_tier({"card": "coin"}), CATALOG).codes == ("coin",)


def test_auto_cards_default_to_their_share_of_the_pool():
    recipe = compiled({"rules": [FILLER]}, catalog_of(Common=(100, 4), Auto=(0, 2)))
    assert ([tier.name for tier in recipe.tiers], recipe.plan.auto_chance) == (["Common", "Auto"], (1, 3))
