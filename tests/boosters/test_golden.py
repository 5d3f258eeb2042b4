"""The same recipe, seed and state give the same pack, on any machine and for ever."""

import pytest

from boosters.recipe import digest_of
from boosters.stream import Stream
from tests.boosters.examples import opened, recipes_of

# For each game: its packs' recipe hashes, and 200 packs of each as a new player opens them.
GOLDEN = {
    "chance-and-fixed": ("8d4e01ea39ea5fca", "ba78708af52e42e0"),
    "layouts": ("383dcfeadc0f467a", "ab0bd32c8f05385a"),
    "pity": ("788006e65a56f0bf", "05a257295d0f5a9f"),
    "rarity-rules": ("d61104f5de0a0cab", "8ce81976967c16fb"),
    "tiers": ("cafbd3d162573646", "8cc53b54b37738f8"),
}


def test_the_stream():
    stream = Stream(b"")  # SHAKE-256 of nothing starts 46 b9 dd 2b 0b a8 8d 13 23
    bounds = [256, 1, 2**16, 10, 2**20]
    assert [stream.below(bound) for bound in bounds] == [0x46, 0, 0xB9DD, 0x8, 0xD1323]


@pytest.mark.parametrize("game", GOLDEN)
def test_the_example_games(game):
    recipes = recipes_of(game).values()
    deals = [[pack.cards for pack in opened(recipe, 200)] for recipe in recipes]
    assert (digest_of([recipe.digest for recipe in recipes])[:16], digest_of(deals)[:16]) == GOLDEN[game]
