"""Recipes take little room, and go once nothing rests on them."""

from datetime import timedelta

import pytest
from django.db.models import Sum
from django.db.models.functions import Length
from django.utils import timezone

from boosters.outline import Outline
from boosters.recipe import digest_of
from collecting.editing.games import delete_game
from collecting.models import StoredRecipe
from collecting.models.recipes import RecipePiece, RecipeSweep
from guards import caching
from operations.recipe_sweep import GRACE, sweep_recipes
from shop.buying import buy
from shop.models import Sealed
from shop.opening import open_sealed
from tests.support.clock import at
from tests.support.games import cards
from tests.support.imports import change

FREE = [{"slug": "free", "name": "Free", "cost": 0, "size": 3, "pity": [{"tiers": ["Rare"], "within": 5}]}]


@pytest.fixture
def sweep():
    moments = (timezone.now() + n * (GRACE + timedelta(minutes=1)) for n in range(1, 100))

    def run(times=1):
        for _ in range(times):
            with at(next(moments).isoformat()):
                sweep_recipes()
        caching.results.clear()
        return {row.digest for row in StoredRecipe.objects.all() if digest_of(row.body) == row.digest}

    return run


def rename(game, name):
    change(game, game.cards.get(code="c1"), name=name)
    return game.pack_types.all()[0].recipe_digest


def test_only_what_is_needed_outlasts_the_sweeps(make_game, creator, ann, sweep):
    game = make_game(packs=FREE)
    published = game.pack_types.get().recipe_digest
    dealt = rename(game, "Dealt")
    buy(game, ann, pack="free")
    open_sealed(game, ann, [Sealed.objects.get().pk])
    unneeded, taken_up, current = (rename(game, name) for name in ("Unneeded", "Taken up", "Current"))
    assert sweep() == {published, dealt, unneeded, taken_up, current}
    rename(game, "Taken up"), rename(game, "Current")  # an opening may be in flight on it
    assert sweep() == {published, dealt, taken_up, current}
    assert sweep(3) == {published, dealt, current}
    assert RecipeSweep.objects.get().read_to == Sealed.objects.get().opening.pk

    pieces = RecipePiece.objects.count()
    delete_game(game, creator)
    assert sweep(3) == {published, dealt}
    assert RecipePiece.objects.count() == pieces - 2


def test_renaming_a_card_stores_little_and_packs_share_their_cards(make_game):
    def stored():
        return RecipePiece.objects.aggregate(size=Sum(Length("text")))["size"]

    packs = [{"slug": f"p{n}", "name": f"P{n}", "size": n} for n in range(1, 6)]
    game = make_game(cards=cards(1500), packs=packs)
    before = stored()
    rename(game, "New")
    assert 0 < stored() - before < before / 3
    assert len({id(pack.recipe.cards) for pack in game.pack_types.all()}) == 1


def test_a_recipe_stored_whole_by_an_earlier_release_loads_the_same(make_game, sweep):
    pack = make_game(packs=FREE).pack_types.get()
    recipe, outline = pack.recipe, pack.outline
    StoredRecipe.objects.all().delete()
    StoredRecipe.objects.create(digest=recipe.digest, body=recipe.to_json())
    assert sweep(2) == {recipe.digest}
    assert not RecipePiece.objects.exists()
    assert (pack.recipe, pack.outline) == (recipe, outline)
    assert outline == Outline("chance", 3, 3, recipe.pity, ("#3b82f6",), 0, ())
