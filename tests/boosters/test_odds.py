from collections import defaultdict
from dataclasses import replace
from fractions import Fraction
from itertools import permutations
from math import prod

import pytest

from boosters.catalog import Deck
from boosters.odds import chance_of_cards, odds_of, simulation
from boosters.odds.unique import inclusion
from boosters.opening import sample
from boosters.stream import Stream
from tests.boosters.examples import catalog_of, compiled, opened
from tests.boosters.generated import MODES, packs_of

RARE_OR_MYTHIC = {
    "size": 1,
    "tiers": [
        {"name": "Rare", "percent": "87.5", "entries": [{"rarity": "Rare"}]},
        {"name": "Mythic", "percent": "12.5", "entries": [{"rarity": "Mythic"}]},
    ],
}


def figures(odds, section, field="at_least_one"):
    return {row.get("code", row["name"]): row[field] for row in odds[section]}


def test_a_rarity_missing_from_the_pool_is_rescaled_aloud_and_the_pack_stays_full():
    recipe = compiled({"size": 5}, catalog_of(Common=(60, 3), Uncommon=(20, 2), Rare=(20, 0)))
    odds = odds_of(recipe)
    assert figures(odds, "tiers", "expected_per_pack") == {"Common": 3.75, "Uncommon": 1.25}
    assert figures(odds, "tiers", "amount") == {"Common": "75%", "Uncommon": "25%"}
    assert "Rare (20%) has no card" in odds["warnings"][0]
    assert {len(pack.cards) for pack in opened(recipe, 50)} == {5}


def test_more_mythics_leave_the_tier_alone_and_thin_each_card():
    few, many = (
        odds_of(compiled(RARE_OR_MYTHIC, catalog_of(Rare=(90, 5), Mythic=(10, n)))) for n in (10, 50)
    )
    assert figures(few, "tiers")["Mythic"] == figures(many, "tiers")["Mythic"] == 0.125
    assert figures(few, "cards")["mythic1"] == pytest.approx(0.0125)
    assert figures(many, "cards")["mythic1"] == pytest.approx(0.0025)


@pytest.mark.parametrize("weights", [[5, 3, 3, 1, 1], [1, 2, 3, 4, 5, 6], [10**19, 10**13, 7, 1, 1]])
def test_drawing_without_replacement_matches_a_count_of_every_order(weights):
    table = inclusion(weights, range(len(weights) + 1), lambda steps: None)
    for drawn in range(len(weights) + 1):
        exact = [Fraction(0)] * len(weights)
        for order in permutations(range(len(weights)), drawn):
            left = [sum(weights) - sum(weights[card] for card in order[:n]) for n in range(drawn)]
            for card in order:
                exact[card] += Fraction(prod(weights[each] for each in order), prod(left))
        assert table[drawn] == pytest.approx([float(each) for each in exact], rel=1e-11, abs=0)


@pytest.mark.parametrize(
    ("weights", "drawn"), [(range(1, 301), 15), ([1, 2, 900] * 70, 200), ([1, 2] * 9000, 99)]
)
def test_a_large_uneven_sheet_still_adds_up(weights, drawn):
    assert inclusion(weights, [drawn], lambda steps: None)[drawn].sum() == pytest.approx(drawn, rel=1e-11)


def every_deal(recipe, monkeypatch):
    """Walk the real dealer down every branch, giving (chance, cards). None if there are too many."""

    def branch(chances):
        if len(taken) == len(path):
            path.append(0)
        taken.append(chances)
        return path[len(taken) - 1]

    def pick(stream, totals):
        return branch([(high - low) / totals[-1] for low, high in zip([0, *totals], totals, strict=False)])

    def below(stream, bound):
        if bound > 100:
            raise OverflowError
        return branch([1 / bound] * bound)

    monkeypatch.setattr(Stream, "pick", pick)
    monkeypatch.setattr(Stream, "below", below)
    deals, path = [], []
    while len(deals) < 2_000:
        taken = []
        try:
            cards = sample(recipe, b"")
        except OverflowError:
            return None
        deals.append((prod(chances[n] for chances, n in zip(taken, path, strict=True)), cards))
        while path and path[-1] == len(taken[len(path) - 1]) - 1:
            path.pop()
        if not path:
            return deals
        path[-1] += 1
    return None


@pytest.mark.parametrize("mode", sorted(set(MODES) - {"rules"}))
def test_odds_equal_the_sum_over_every_deal_that_the_dealer_can_make(mode, monkeypatch):
    compared = 0
    for _, recipe in packs_of(mode, 40):
        if recipe.max_size <= 4 and (deals := every_deal(recipe, monkeypatch)):
            present = defaultdict(float)
            for chance, cards in deals:
                for code in {card.code for card in cards}:
                    present[code] += chance
            assert figures(odds_of(recipe), "cards") == pytest.approx(present, abs=1e-11)
            wanted = set(recipe.codes[::2])
            any_wanted = sum(chance for chance, cards in deals if wanted & {card.code for card in cards})
            assert chance_of_cards(recipe, wanted) == pytest.approx(any_wanted, abs=1e-11)
            compared += 1
    assert compared >= 3


@pytest.mark.parametrize("mode", MODES)
def test_the_chance_of_any_of_some_cards_runs_from_one_cards_to_certainty(mode):
    for _, recipe in packs_of(mode, 20):
        card = odds_of(recipe)["cards"][-1]
        assert chance_of_cards(recipe, [card["code"], "other"]) == pytest.approx(card["at_least_one"])
        assert (chance_of_cards(recipe, []), chance_of_cards(recipe, recipe.codes)) == pytest.approx((0, 1))


def test_a_dozen_rules_over_fifteen_slots_are_still_exact():
    catalog = catalog_of(**dict.fromkeys("ABCDEFGHIJKL", (5, 2)))
    rules = [{"rarity": name, "chance": 5} for name in "ABCDE"]
    rules += [{"rarity": name, "chance": 1, "gate": True, "max": 2} for name in "FGHIJKL"]
    odds = odds_of(compiled({"size": 15, "rules": rules}, catalog))
    assert odds["exact"]
    assert figures(odds, "tiers")["L"] == pytest.approx(1 - 0.99**15, abs=1e-12)  # the first gate tried
    assert sum(figures(odds, "tiers", "expected_per_pack").values()) == pytest.approx(15, abs=1e-10)


def test_one_chance_in_ten_million_trillion_keeps_its_digits():
    entries = [{"card": "common1", "weight": 10**13}, {"card": "common2", "weight": "0.000001"}]
    recipe = compiled(
        {"tiers": [{"name": "A", "always": 2, "entries": entries}]}, catalog_of(Common=(100, 2))
    )
    assert figures(odds_of(recipe), "cards")["common2"] == pytest.approx(2e-19, rel=1e-9, abs=0)


def test_odds_out_of_reach_are_said_to_be_estimates_with_intervals(monkeypatch):
    monkeypatch.setattr(simulation, "ESTIMATE_CARDS", 6_000)
    names = [f"T{n}" for n in range(30)]
    keys = {
        "tiers": [{"name": name, "unique": True, "entries": [{"rarity": "Common"}]} for name in names],
        "layouts": [{"slots": [{"count": 20, "weights": dict.fromkeys(names, 1)}]}],
    }
    odds = odds_of(compiled(keys, catalog_of(Common=(100, 20))))
    assert not odds["exact"]
    assert "300 simulated packs" in odds["notes"][-1]
    covered = [low < 1 - (29 / 30) ** 20 < high for low, high in figures(odds, "tiers", "interval").values()]
    assert sum(covered) >= 26


def test_a_card_that_only_pity_gives_is_listed_apart():
    keys = {"size": 1, "pity": [{"tiers": ["Gift"], "within": 3}, {"tiers": ["Gift"], "first_within": 1}]}
    odds = odds_of(compiled(keys, catalog_of(Common=(100, 1), Gift=(0, 1))))
    assert (list(figures(odds, "cards")), odds["pity_only"]) == (["common1"], ["gift1"])
    assert [rule["packs_per_hit"] for rule in odds["pity"]] == [3, None]


def test_the_odds_digest_ignores_looks_and_order_but_not_chances():
    catalog = catalog_of(Common=(80, 3), Rare=(20, 2))
    digest = compiled({}, catalog).odds_digest
    restyled = replace(
        catalog,
        rarities=[
            replace(each, name=each.name + "!", colour="#fff", refund=9) for each in catalog.rarities[::-1]
        ],
        cards=[replace(card, name="Renamed", rarity=card.rarity + "!") for card in catalog.cards[::-1]],
        decks=[Deck("d", "Deck", {"rare1": 1})],
    )
    assert compiled({}, restyled).odds_digest == digest
    assert compiled({}, restyled).digest != compiled({}, catalog).digest
    changes = [
        compiled({"size": 6}, catalog),
        compiled({"pity": [{"tiers": ["Rare"], "within": 9}]}, catalog),
        compiled({"pity": [{"tiers": ["Rare"], "within": 8}]}, catalog),
        compiled({"protect_duplicates": True}, catalog),
        compiled({}, catalog_of(Common=(80, 3), Rare=(20, 3))),
        compiled({}, catalog_of(Common=("80.000001", 3), Rare=("19.999999", 2))),
    ]
    assert len({digest, *(recipe.odds_digest for recipe in changes)}) == 7
