import json
from collections import Counter as Tally
from dataclasses import replace

import pytest
from scipy.stats import binom

from boosters.composition import Composition
from boosters.odds import odds_of, simulate
from boosters.opening import Pack, open_packs
from boosters.receipts import mix, replay
from boosters.recipe import Recipe
from boosters.stream import Stream
from tests.boosters.examples import opened
from tests.boosters.generated import MODES, packs_of

pytestmark = pytest.mark.parametrize("mode", MODES)
FALSE_ALARM = 1e-6  # for each figure compared
SAMPLE = 2_500


def caps_of(keys):
    caps = {rule["name"]: rule["max"] for rule in keys.get("rules", ())}
    for tier in keys.get("tiers", ()):
        if "between" in tier or "always" in tier:
            caps[tier["name"]] = tier["between"][1] if "between" in tier else tier["always"]
    return caps


def sizes_of(keys):
    return {sum(slot["count"] for slot in each["slots"]) for each in keys.get("layouts", ())} or {
        keys["size"]
    }


def disagreements(recipe, packs=SAMPLE):
    """The tiers and cards that the dealer gave too often or too seldom for their published odds."""
    exact, seen = odds_of(recipe), simulate(recipe, packs, "properties")
    found = []
    for section, key in (("tiers", "name"), ("cards", "code")):
        listed = {row[key]: row for row in exact[section]}
        for observed in seen[section]:
            published = listed.get(observed[key], {"expected_per_pack": 0, "at_least_one": 0})
            low, high = binom.interval(1 - FALSE_ALARM, packs, published["at_least_one"])
            mean = published["expected_per_pack"]
            # A count from 0 to the size has at most this variance.
            allowed = 5 * (mean * max(0, recipe.max_size - mean) / packs) ** 0.5 + 8 / packs
            if (
                not low <= round(observed["at_least_one"] * packs) <= high
                or abs(observed["expected_per_pack"] - mean) > allowed
            ):
                found.append(observed[key])
    return found


def test_the_size_is_right_and_no_cap_is_broken_whatever_pity_does(mode):
    for keys, recipe in packs_of(mode, 40, history=True):
        unique = {tier["name"] for tier in keys.get("tiers", ()) if tier["unique"]}
        for pack in opened(recipe, 40):
            assert len(pack.cards) in sizes_of(keys)
            counts = Tally(card.tier for card in pack.cards)
            assert all(counts[name] <= cap for name, cap in caps_of(keys).items()), keys
            drawn = [(card.tier, card.code) for card in pack.cards if card.tier in unique]
            assert len(drawn) == len(set(drawn))


def test_the_first_pity_rule_always_keeps_its_promise(mode):
    for _, recipe in packs_of(mode, 40, history=True):
        if recipe.pity and recipe.pity[0].within:
            assert simulate(recipe, 60, "promise")["pity"][0]["longest_run"] <= recipe.pity[0].within


def test_expected_counts_add_up_to_the_size(mode):
    for keys, recipe in packs_of(mode, 40):
        layouts = keys.get("layouts") or [{"weight": 1, "slots": [{"count": keys["size"]}]}]
        size = sum(float(each["weight"]) * slot["count"] for each in layouts for slot in each["slots"])
        size /= sum(float(each["weight"]) for each in layouts)
        odds = odds_of(recipe)
        assert odds["exact"]
        for section in ("tiers", "cards"):
            assert sum(row["expected_per_pack"] for row in odds[section]) == pytest.approx(size, abs=1e-11)


def test_dealt_frequencies_agree_with_the_odds(mode):
    for keys, recipe in packs_of(mode, 8):
        assert disagreements(recipe) == [], keys


def test_that_comparison_catches_a_dealer_biased_by_three_percent(mode, monkeypatch):
    fair = Stream.below
    # Three readings in a hundred come out as the last choice.
    monkeypatch.setattr(
        Stream, "below", lambda stream, bound: bound - 1 if fair(stream, 100) < 3 else fair(stream, bound)
    )
    assert any(disagreements(recipe) for _, recipe in packs_of(mode, 8))


def test_packs_per_hit_is_what_a_player_meets(mode):
    for keys, recipe in packs_of(mode, 5, history=True):
        alone = replace(recipe, pity=recipe.pity[:1], protect_duplicates=False)
        for exact, seen in zip(odds_of(alone)["pity"], simulate(alone, 2_000, "hits")["pity"], strict=True):
            if mean := exact["packs_per_hit"]:
                error = (mean * (mean - 1) * mean / 2_000) ** 0.5  # a run varies no more than a geometric one
                assert seen["packs_per_hit"] == pytest.approx(mean, abs=4 * error + 0.002), keys


def test_opening_together_is_opening_one_by_one_and_each_replays_from_its_state(mode):
    for _, recipe in packs_of(mode, 15, history=True):
        keys = [f"rule{n}" for n in range(len(recipe.pity))]
        packs = [Pack(recipe, mix("0" * 64, str(n)), keys) for n in range(12)]
        owned, counters = Tally(), {}
        for n, together in enumerate(open_packs(packs, {}, lambda codes: {})):
            [alone] = open_packs(
                [packs[n]], counters, lambda codes, owned=owned: {c: owned[c] for c in codes}
            )
            assert alone == together
            assert replay(recipe, "0" * 64, str(n), alone.state)[:2] == alone[:2]
            counters.update(alone.counters)
            owned.update(card.code for card in alone.cards if card.mark != "max")


def test_compositions_and_recipes_survive_storage(mode):
    for keys, recipe in packs_of(mode, 15, history=True):
        composition = Composition.model_validate(keys)
        assert Composition.model_validate(json.loads(json.dumps(composition.stored()))) == composition
        stored = json.dumps(recipe.to_json(), sort_keys=True)
        # Read as JavaScript would, with every number a float.
        loaded = Recipe.from_json(json.loads(stored, parse_int=lambda text: int(float(text))))
        assert (loaded, loaded.digest, loaded.odds_digest) == (recipe, recipe.digest, recipe.odds_digest)
