from collections import Counter as Tally
from itertools import pairwise

import pytest

from boosters.opening import Counter, Pack, open_packs
from boosters.stream import Stream
from tests.boosters.examples import catalog_of, compiled, opened

NEVER_RARE = catalog_of(Common=(100, 3), Rare=(0, 2), Legendary=(0, 1))


def tier(name, rarity=None, **keys):
    return {"name": name, "entries": [{"rarity": rarity or name}], **keys}


def tiers_in(pack):
    return [card.tier for card in pack.cards]


def hits(packs, name):
    return [n for n, pack in enumerate(packs, 1) if name in tiers_in(pack)]


def test_the_stream_has_no_modulo_bias():
    stream = Stream(b"bias")
    # A byte modulo 192 would give the lowest third half of the time.
    assert sum(stream.below(192) < 64 for _ in range(30_000)) == pytest.approx(10_000, abs=330)


def test_a_unique_tier_of_ten_fills_ten_slots_with_no_retry(monkeypatch):
    entries = [{"card": f"common{n}", "weight": 10**n} for n in range(1, 11)]
    keys = {"tiers": [{"name": "All", "always": 10, "unique": True, "entries": entries}]}
    recipe, readings, below = compiled(keys, catalog_of(Common=(100, 10))), [], Stream.below
    monkeypatch.setattr(Stream, "below", lambda stream, bound: readings.append(bound) or below(stream, bound))
    [pack] = opened(recipe, 1)
    assert sorted(card.code for card in pack.cards) == sorted(recipe.codes)
    assert sum(bound > 1 for bound in readings) == 9


def test_pity_and_guarantees_never_pass_a_cap():
    pity = [
        {"tiers": ["Rare"], "within": 1},
        {"tiers": ["Rare"], "within": 1, "boost_after": 0, "boost": 900},
    ]
    between = {"tiers": [tier("Rare", between=[1, 2]), tier("Common", percent=100)]}
    rules = {
        "rules": [
            {"rarity": "Common", "chance": 1},
            {"rarity": "Rare", "max": 1, "chance": 90, "gate": True},
        ],
        "guaranteed": {"count": 2, "from": ["Rare", "Common"]},
    }
    for keys, counts in ((between, {1, 2}), (rules, {1})):
        packs = opened(compiled({**keys, "pity": pity}, NEVER_RARE), 200)
        assert {tiers_in(pack).count("Rare") for pack in packs} == counts


def test_a_lucky_hit_restarts_the_count():
    keys = {"size": 1, "pity": [{"tiers": ["Rare"], "within": 10}]}
    recipe = compiled(keys, catalog_of(Common=(95, 1), Rare=(5, 1)))
    runs = [hits(opened(recipe, 14, seed=f"player{n}-"), "Rare") for n in range(300)]
    assert max(run[1] for run in runs if run[0] == 4) == 14
    assert max(later - earlier for run in runs for earlier, later in pairwise([0, *run])) == 10


def test_first_within_holds_only_until_the_first_hit():
    recipe = compiled({"pity": [{"tiers": ["Rare"], "within": 5, "first_within": 2}]}, NEVER_RARE)
    assert hits(opened(recipe, 12), "Rare") == [2, 7, 12]
    assert [recipe.pity[0].packs_left(Counter(1, has_hit)) for has_hit in (False, True)] == [1, 4]


def test_a_count_past_a_lowered_limit_hits_at_once():
    recipe = compiled({"pity": [{"tiers": ["Rare"], "within": 5}]}, NEVER_RARE)
    [pack] = opened(recipe, 1, counters={"0": Counter(70, True)})
    assert (tiers_in(pack).count("Rare"), pack.counters) == (1, {"0": Counter(0, True)})


@pytest.mark.parametrize(
    ("rule", "dry", "chance"),
    [
        ({"soft_from": 3, "soft_step": 25}, 1, 0.2),
        ({"soft_from": 3, "soft_step": 25}, 2, 0.45),
        ({"soft_from": 3, "soft_step": 25}, 3, 0.7),
        ({"boost_after": 3, "boost": "2.5"}, 2, 0.2),
        ({"boost_after": 3, "boost": "2.5"}, 3, 0.5),
        ({"boost_after": 3, "boost": 9}, 3, 1),
    ],
)
def test_the_chance_of_a_hit_after_a_dry_run(rule, dry, chance):
    recipe = compiled(
        {"size": 1, "pity": [{"tiers": ["Rare"], **rule}]}, catalog_of(Common=(80, 1), Rare=(20, 1))
    )
    packs = [opened(recipe, 1, counters={"0": Counter(dry)}, seed=str(n))[0] for n in range(2_000)]
    assert len(hits(packs, "Rare")) / 2_000 == pytest.approx(chance, abs=0.035)


def test_a_forced_hit_comes_from_the_first_tier_and_replaces_the_commonest_card():
    keys = {"fixed": {"Common": 3, "Rare": 1}, "pity": [{"tiers": ["Legendary"], "within": 1}]}
    assert tiers_in(opened(compiled(keys, NEVER_RARE), 1)[0]) == ["Common", "Common", "Legendary", "Rare"]


def test_a_forced_hit_spares_the_guaranteed_cards():
    keys = {
        "size": 3,
        "rules": [
            {"rarity": "Common", "chance": 1},
            {"rarity": "Rare", "max": 2, "chance": 1, "gate": True},
            {"rarity": "Legendary", "chance": 0, "gate": True},
        ],
        "guaranteed": {"count": 2, "from": ["Rare"]},
        "pity": [{"tiers": ["Legendary"], "within": 1}],
    }
    assert tiers_in(opened(compiled(keys, NEVER_RARE), 1)[0]) == ["Rare", "Rare", "Legendary"]


def test_a_later_rule_waits_rather_than_undo_an_earlier_one():
    pity = [{"tiers": ["Legendary"], "within": 3}, {"tiers": ["Rare"], "within": 3}]
    packs = opened(compiled({"size": 1, "pity": pity}, NEVER_RARE), 4)
    assert [tiers_in(pack)[0] for pack in packs] == ["Common", "Common", "Legendary", "Rare"]


def test_a_later_rule_may_improve_on_an_earlier_one():
    pity = [{"tiers": ["Rare", "Legendary"], "within": 1}, {"tiers": ["Legendary"], "within": 2}]
    packs = opened(compiled({"size": 1, "pity": pity}, NEVER_RARE), 3)
    assert [tiers_in(pack)[0] for pack in packs] == ["Rare", "Legendary", "Rare"]


def test_marks_and_refunds_follow_the_dealing_order():
    [pack] = opened(compiled({"size": 3}, catalog_of(max_copies=2, refund=7, Common=(100, 1))), 1)
    assert [(card.mark, card.refund) for card in pack.cards] == [("new", 0), (None, 0), ("max", 7)]
    assert pack.state == {"pity": [], "owned": {"common1": 0}}


def test_protection_completes_each_tier_before_any_copy_is_wasted_and_leaves_the_tiers_alone():
    catalog = catalog_of(max_copies=2, Common=(70, 6), Rare=(30, 3))
    protected, plain = (opened(compiled({"protect_duplicates": on}, catalog), 20) for on in (True, False))
    assert [tiers_in(pack) for pack in protected] == [tiers_in(pack) for pack in plain]
    for name, room in (("Common", 12), ("Rare", 6)):
        wasted = [card.mark == "max" for pack in protected for card in pack.cards if card.tier == name]
        assert wasted == [False] * room + [True] * (len(wasted) - room)


def test_protection_sees_a_card_that_another_tier_has_just_filled():
    keys = {
        "tiers": [tier("A", "Common", always=2), tier("B", "Common", always=2)],
        "protect_duplicates": True,
    }
    recipe = compiled(keys, catalog_of(max_copies=1, Common=(100, 4)))
    for n in range(20):
        assert Tally(card.mark for card in opened(recipe, 1, seed=str(n))[0].cards) == {"new": 4}


@pytest.mark.parametrize("protect", [False, True])
def test_ownership_is_read_once_and_only_as_far_as_needed(protect):
    recipe, asked = compiled({"protect_duplicates": protect}, catalog_of(max_copies=1, Common=(100, 99))), []
    packs = open_packs([Pack(recipe, b"1"), Pack(recipe, b"2")], {}, lambda codes: asked.append(codes) or {})
    assert asked == [set(recipe.codes) if protect else {card.code for pack in packs for card in pack.cards}]
