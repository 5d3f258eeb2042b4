"""Seeded random packs of all five modes. Those that do not compile are passed over."""

import random
from functools import cache
from itertools import count, islice

from boosters.catalog import Card, Catalog, Deck, Rarity
from boosters.errors import InvalidPack
from boosters.exact import HUNDRED_PERCENT, as_decimal
from tests.boosters.examples import compiled

MODES = ["chance", "fixed", "tiers", "rules", "layouts"]
RARITIES = ["Common", "Uncommon", "Rare", "Auto"]


@cache
def packs_of(mode, number, history=False):
    """(the game file's keys, the recipe) for so many valid packs; with pity and protection if asked."""
    return list(islice(filter(None, (_pack(mode, seed, history) for seed in count())), number))


def _pack(mode, seed, history):
    rng = random.Random(f"{mode}{seed}")
    catalog = _catalog(rng)
    keys = {"size": rng.randint(1, 8), **_MODE_KEYS[mode](rng, catalog)}
    if "fixed" in keys:
        keys["size"] = sum(keys["fixed"].values()) or 1
    if rng.random() < 0.3:
        keys["pool"] = {"set": "a"}
    if history:
        names = [each["name"] for each in keys.get("tiers") or keys.get("rules") or ()] or RARITIES
        keys["pity"] = [_pity(rng, names) for _ in range(rng.randint(1, 3))]
        keys["protect_duplicates"] = rng.random() < 0.5
    try:
        return keys, compiled(keys, catalog)
    except InvalidPack:
        return None


def _shares(rng, parts):
    cuts = sorted(rng.randrange(HUNDRED_PERCENT) for _ in range(parts - 1))
    return [high - low for low, high in zip([0, *cuts], [*cuts, HUNDRED_PERCENT], strict=True)]


def _weight(rng):
    return rng.choice([1, 1, 2, 7, "0.5", "1.666667"])


def _catalog(rng):
    rarities = [
        Rarity(name, percent, max_copies=rng.choice([None, 1, 3]), refund=rng.randint(0, 3))
        for name, percent in zip(RARITIES, _shares(rng, 4), strict=True)
    ]
    cards = [
        Card(
            f"c{n}", f"Card {n}", rng.choice(RARITIES), rng.choice("aab"), rng.choice(["", "", "", "Sketch"])
        )
        for n in range(rng.randint(8, 24))
    ]
    cards.append(Card("token", "Token", "Common", kind="token"))
    decks = [
        Deck(code, code, {card.code: rng.randint(1, 5) for card in rng.sample(cards, rng.randint(1, 8))})
        for code in ("d1", "d2")
    ]
    return Catalog(rarities, cards, decks)


def _tier_list(rng, catalog):
    def entry():
        choices = [
            {"card": rng.choice(catalog.cards).code},
            {"deck": rng.choice(["d1", "d2"])},
            {"rarity": rng.sample(RARITIES, rng.randint(1, 2))},
        ]
        return {**rng.choice(choices), "weight": _weight(rng)}

    return [
        {
            "name": f"T{n}",
            "unique": rng.random() < 0.5,
            "entries": [entry() for _ in range(rng.randint(1, 3))],
        }
        for n in range(rng.randint(1, 4))
    ]


def _tiers(rng, catalog):
    tiers = _tier_list(rng, catalog)
    rolled = rng.randint(1, len(tiers))
    for tier, percent in zip(tiers, _shares(rng, rolled), strict=False):
        tier["percent"] = as_decimal(percent)
    for tier in tiers[rolled:]:
        least = rng.randint(0, 2)
        tier.update(rng.choice([{"always": least}, {"between": [least, least + rng.randint(1, 2)]}]))
    return {"tiers": tiers}


def _layouts(rng, catalog):
    tiers = _tier_list(rng, catalog)

    def slot():
        named = rng.sample(tiers, rng.randint(1, len(tiers)))
        return {"count": rng.randint(1, 3), "weights": {tier["name"]: _weight(rng) for tier in named}}

    layouts = [
        {"weight": _weight(rng), "slots": [slot() for _ in range(rng.randint(1, 3))]}
        for _ in range(rng.randint(1, 3))
    ]
    return {"tiers": tiers, "layouts": layouts}


def _rules(rng, catalog):
    covered = [*({"rarity": name} for name in RARITIES[:3]), {"style": "Sketch"}]
    rules = [
        {"name": f"R{n}", **cards, "max": rng.randint(0, 6), "chance": rng.choice([5, 12, "33.3", 100])}
        | {"gate": rng.random() < 0.4}
        for n, cards in enumerate(covered)
    ]
    guarantee = {"count": rng.randint(0, 2), "from": [rule["name"] for rule in rng.sample(rules, 2)]}
    return {"rules": rules, "guaranteed": guarantee, "auto_percent": rng.choice([None, 0, 10])}


def _pity(rng, names):
    kinds = [
        {"within": rng.randint(1, 6)},
        {"within": 8, "first_within": 2, "soft_from": 3, "soft_step": 20},
        {"boost_after": rng.randint(0, 3), "boost": "2.5"},
        {"boost_after": 1, "boost": 2, "soft_from": 2, "soft_step": 10},
    ]
    return {"tiers": rng.sample(names, rng.randint(1, min(2, len(names)))), **rng.choice(kinds)}


_MODE_KEYS = {
    "chance": lambda rng, catalog: {},
    "fixed": lambda rng, catalog: {"fixed": {name: rng.randint(0, 3) for name in rng.sample(RARITIES, 3)}},
    "tiers": _tiers,
    "rules": _rules,
    "layouts": _layouts,
}
