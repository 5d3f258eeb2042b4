"""The example games in tests/games, read without Django, and small catalogs made to order."""

import json
from pathlib import Path

import pytest
import yaml

from boosters.catalog import Card, Catalog, Deck, Rarity
from boosters.compiling import compile_pack
from boosters.composition import Composition
from boosters.exact import millionths
from boosters.opening import Pack, open_packs

GAMES = Path(__file__).parent.parent / "games"
NAMES = sorted(path.stem for path in GAMES.glob("*.yaml"))


def read_game(name):
    game = yaml.safe_load((GAMES / f"{name}.yaml").read_text())
    rarities = [
        Rarity(
            **{key: each[key] for key in ("name", "colour", "reveal", "refund") if key in each},
            percent=millionths(str(each["percent"])),
            max_copies=each.get("max_copies", game.get("max_copies", 4)),
        )
        for each in game["rarities"]
    ]
    cards = [Card(**{"rarity": rarities[0].name, **card}) for card in game["cards"]]
    return Catalog(rarities, cards, [Deck(**deck) for deck in game.get("decks", ())]), game["packs"]


def recipes_of(name):
    catalog, packs = read_game(name)
    return {
        pack["slug"]: compiled({key: pack[key] for key in Composition.model_fields if key in pack}, catalog)
        for pack in packs
    }


def expected_of(name):
    return json.loads((GAMES / f"{name}.expected.json").read_text())


def catalog_of(max_copies=None, refund=0, decks=(), **rarities):
    """catalog_of(Common=(80, 3)) has Common at 80%, with cards common1 to common3."""
    return Catalog(
        [
            Rarity(name, millionths(str(p)), max_copies=max_copies, refund=refund)
            for name, (p, _) in rarities.items()
        ],
        [
            Card(f"{name.lower()}{n}", f"{name} {n}", name)
            for name, (_, count) in rarities.items()
            for n in range(1, count + 1)
        ],
        decks,
    )


def compiled(keys, catalog):
    return compile_pack("Test Pack", Composition.model_validate(keys), catalog)


def opened(recipe, count, owned=None, counters=None, seed="seed"):
    """One player's next packs. Pity counters are named "0", "1" and so on."""
    keys = [str(index) for index in range(len(recipe.pity))]
    packs = [Pack(recipe, f"{seed}{n}".encode(), keys) for n in range(count)]
    return open_packs(packs, counters or {}, lambda codes: owned or {})


def assert_odds(odds, expected):
    assert odds["exact"]
    for section, key in (("tiers", "name"), ("cards", "code")):
        got = {row[key]: row for row in odds[section]}
        assert got.keys() == {row[key] for row in expected[section]}
        for row in expected[section]:
            assert {name: got[row[key]][name] for name in row} == pytest.approx(row, abs=1e-9)
    for got, rule in zip(odds["pity"], expected["pity"], strict=False):
        assert got["tiers"] == rule["tiers"]
        assert got["packs_per_hit"] == pytest.approx(rule["packs_per_hit"], abs=1e-9)
    assert len(odds["pity"]) >= len(expected["pity"])
