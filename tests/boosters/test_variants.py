"""Packs that upgrade cards to their variants: the odds are held to the dealer, outcome by outcome."""

from collections import Counter
from dataclasses import replace
from fractions import Fraction

import pytest

from boosters.catalog import Card
from boosters.dealing import deal_tiers, draw_cards
from boosters.errors import InvalidPack
from boosters.exact import HUNDRED_PERCENT
from boosters.odds import chance_of_cards, odds_of, simulate
from boosters.opening import Counter as Pity
from boosters.opening import Pack, open_packs
from boosters.receipts import build_receipt, mix, verify
from boosters.recipe import digest_of
from boosters.stream import Stream
from tests.boosters import second_dealer
from tests.boosters.examples import catalog_of, compiled, opened

PLAIN = catalog_of(max_copies=2, refund=1, Common=(75, 3), Rare=(25, 2))
VARIANTS = [
    Card("common1f", "Common 1", "Common", variant_of="common1", variant="Foil"),
    Card("common2f", "Common 2", "Rare", variant_of="common2", variant="Foil", max_copies=1, refund=9),
    Card("rare1f", "Rare 1", "Rare", variant_of="rare1", variant="Foil"),
    Card("common1a", "Common 1", "Common", variant_of="common1", variant="Alternate"),
    Card("common1b", "Common 1", "Common", variant_of="common1", variant="Alternate"),
]
CATALOG = replace(PLAIN, cards=[*PLAIN.cards, *VARIANTS])
UPGRADES = {"Foil": 25, "Alternate": 50}
COMMONS, RARES = [{"rarity": "Common"}], [{"rarity": "Rare"}]
PACKS = {
    "chance": {"size": 2},
    "fixed": {"fixed": {"Common": 1, "Rare": 1}},
    "rules": {
        "size": 2,
        "rules": [{"rarity": "Common", "chance": 3}, {"rarity": "Rare", "chance": 1, "max": 1}],
    },
    "unique": {"tiers": [{"name": "C", "always": 2, "unique": True, "entries": COMMONS}]},
    "a unique tier names a card and its foil": {
        "tiers": [{"name": "C", "always": 2, "unique": True, "entries": [*COMMONS, {"card": "common1f"}]}]
    },
    "layouts": {
        "tiers": [
            {"name": "C", "unique": True, "entries": COMMONS},
            {"name": "R", "entries": [*RARES, {"card": "common1f", "weight": 2}]},
        ],
        "layouts": [{"slots": [{"count": 2, "weights": {"C": 2, "R": 1}}]}, {"slots": [{"tier": "R"}]}],
    },
}


class Scripted(Stream):
    """Gives the listed readings, then noughts. An upgrade's roll has one reading for each quarter."""

    def __init__(self, script):
        self.script, self.bounds = script, []

    def below(self, bound):
        scale = bound // 4 if bound == HUNDRED_PERCENT else 1
        self.bounds.append(bound // scale)
        if len(self.script) < len(self.bounds):
            self.script.append(0)
        return self.script[len(self.bounds) - 1] * scale


def every_deal(recipe):
    """Run the real dealer on every sequence of readings, and yield each pack with its chance."""
    script = []
    while True:
        stream, chance = Scripted(script), Fraction(1)
        cards = draw_cards(recipe, deal_tiers(recipe, stream), stream)
        for bound in stream.bounds:
            chance /= bound
        yield [card.code for card in cards], chance
        while script and script[-1] + 1 == stream.bounds[len(script) - 1]:
            script.pop()
        if not script:
            return
        script[-1] += 1


@pytest.mark.parametrize("pack", PACKS)
def test_the_odds_are_those_of_every_deal_that_can_happen(pack):
    recipe = compiled({**PACKS[pack], "variants": UPGRADES}, CATALOG)
    deals, copies, packs = list(every_deal(recipe)), Counter(), Counter()
    for codes, chance in deals:
        for code, count in Counter(codes).items():
            copies[code] += count * chance
            packs[code] += chance
    odds = odds_of(recipe)
    assert odds["exact"] and sum(chance for _, chance in deals) == 1
    for field, counted in (("expected_per_pack", copies), ("at_least_one", packs)):
        assert {row["code"]: row[field] for row in odds["cards"]} == pytest.approx(dict(counted), abs=1e-10)
    assert odds["tiers"] == odds_of(compiled(PACKS[pack], CATALOG))["tiers"]
    wanted = [{"common1f", "common3"}, {"common1", "common1a", "common1b", "common1f"}]
    if "its foil" not in pack:
        wanted.append({"common1f", "common2f", "rare1f"})
    for codes in wanted:
        exact = sum(chance for dealt, chance in deals if codes.intersection(dealt))
        assert chance_of_cards(recipe, codes) == pytest.approx(exact, abs=1e-10)


def test_a_variant_is_in_no_pool_and_leaves_other_recipes_their_hash():
    for keys in (PACKS["chance"], PACKS["rules"], PACKS["unique"], {"size": 3, "variants": {"Foil": 0}}):
        recipe = compiled(keys, CATALOG)
        assert recipe.digest == compiled(keys, PLAIN).digest
        assert recipe.to_json()["format"] == 1 and "upgrades" not in recipe.to_json()


def test_a_variant_has_its_own_name_rarity_maximum_and_refund():
    recipe = compiled({"size": 2, "pool": {"cards": ["common2"]}, "variants": {"Foil": 100}}, CATALOG)
    assert [card[:4] + card[5:] for card in opened(recipe, 1)[0].cards] == [
        ("common2f", "Common 2 (Foil)", "Rare", "Common", "new", 0),
        ("common2f", "Common 2 (Foil)", "Rare", "Common", "max", 9),
    ]
    odds = odds_of(recipe)
    assert ([row["code"] for row in odds["cards"]], odds["pity_only"]) == (["common2f"], [])
    assert odds["variants"] == [{"name": "Foil", "chance": 1}]


def test_chances_past_100_are_refused_and_an_unknown_variant_is_warned_of():
    with pytest.raises(InvalidPack, match=r"total 100\.5%"):
        compiled({"variants": {"Foil": 50, "Alternate": "50.5"}}, CATALOG)
    assert "“Fiol” variant" in compiled({"variants": {"Fiol": 5}}, CATALOG).warnings[0]


def test_a_changed_chance_changes_the_odds_digest_and_the_order_of_keys_does_not():
    digests = [
        compiled({"variants": each}, CATALOG).odds_digest
        for each in (UPGRADES, dict(reversed(UPGRADES.items())), {"Foil": 25, "Alternate": 49}, {})
    ]
    assert digests[0] == digests[1] and len(set(digests)) == 3


def test_duplicate_protection_keeps_the_foil_rate_and_avoids_what_is_full_in_each_finish():
    pool = {"cards": ["common1", "common2"]}
    recipe = compiled(
        {"size": 1, "pool": pool, "variants": {"Foil": 25}, "protect_duplicates": True}, CATALOG
    )
    owned = {"common1": 2, "common2f": 1}
    dealt = Counter(opened(recipe, 1, owned, seed=f"{n}-")[0].cards[0].code for n in range(2000))
    assert dealt.keys() == {"common2", "common1f"}
    assert dealt["common1f"] == pytest.approx(500, abs=60)


def test_pity_counts_tiers_whatever_the_upgrade():
    keys = {"size": 1, "pity": [{"tiers": ["Rare"], "within": 3}], "protect_duplicates": True}
    recipe = compiled({**keys, "variants": UPGRADES}, CATALOG)
    [published], [seen] = odds_of(recipe)["pity"], simulate(recipe, 4000, "seed")["pity"]
    assert published == odds_of(compiled(keys, CATALOG))["pity"][0]
    assert seen["longest_run"] == 3
    assert seen["packs_per_hit"] == pytest.approx(published["packs_per_hit"], abs=0.07)


def test_receipts_verify_here_and_by_the_documented_algorithm_and_never_change():
    receipts = []
    for keys in PACKS.values():
        for protected in (False, True):
            pity = [] if "tiers" in keys else [{"tiers": ["Rare"], "within": 2}]
            more = {"variants": UPGRADES, "protect_duplicates": protected, "pity": pity}
            recipe, owned = compiled(keys | more, CATALOG), Counter()
            for n in range(15):
                seeds = {"server_seed": f"{n:064x}", "client_seed": "mine"}
                pack = Pack(recipe, mix(**seeds), ["0"] * len(pity))
                [result] = open_packs([pack], {"0": Pity(n % 2)}, owned_by(owned))
                owned.update(card.code for card in result.cards if card.mark != "max")
                cards = [card.to_json() for card in result.cards]
                receipts.append(
                    build_receipt({}, **seeds, recipe=recipe.to_json(), state=result.state, cards=cards)
                )
    assert all(verify(each).ok and second_dealer.verifies(each) for each in receipts)
    assert digest_of(receipts)[:16] == "92b347a77c8f0ab9"


def owned_by(owned):
    return lambda codes: {code: owned[code] for code in codes}
