"""Keeps each pack type's stored recipe in step with the game."""

import secrets
from collections.abc import Collection
from datetime import datetime
from itertools import product

from django.utils import timezone
from django.utils.translation import gettext as _

from boosters import catalog
from boosters.errors import DraftPack
from boosters.outline import Outline
from boosters.pieces import Cutter
from boosters.recipe import Recipe
from collecting.editing import storing
from collecting.models import Card, Game, OddsVersion, PackType, Rarity, StoredRecipe
from collecting.models.recipes import Unsaved
from collecting.models.visibility import Visibility, previewing
from collecting.sets.hiding import mark_parts
from collecting.sets.pools import Compiled, Pools
from guards.progress import reached
from guards.refusals import Invalid


def catalog_of(game: Game) -> catalog.Catalog:
    """Read the game afresh, as the pack engine sees it."""
    max_copies = Game.with_retired.values_list("max_copies", flat=True).get(pk=game.pk)
    rarities = [
        catalog.Rarity(r.name, r.percent, r.colour, r.reveal, r.max_copies or max_copies, r.refund)
        for r in Rarity.objects.filter(game=game)
    ]
    cards, deleted = [], {}
    columns = ["retired", "code", "name", "rarity__name", "set", "style", "kind"]
    columns += ["variant_of__code", "variant", "max_copies", "refund", "attributes"]
    for retired, code, name, *rest in Card.with_retired.filter(game=game).values_list(*columns):
        if retired:
            deleted[code] = name
        else:
            cards.append(catalog.Card(code, name, *rest))
    decks = [
        # Sorted, because PostgreSQL and SQLite hand back the keys in different orders.
        catalog.Deck(deck.code, deck.name, {c: n for c, n in sorted(deck.cards.items()) if c not in deleted})
        for deck in game.decks.all()
    ]
    return catalog.Catalog(rarities, cards, decks, deleted)


@previewing()
def pools_of(game: Game, at: datetime | None = None) -> Pools:
    """Read what the game's packs can draw on at a moment, by default now."""
    return Pools(game, catalog_of(game), list(game.sets.all()), at or timezone.now())


@previewing()
def recompile(game: Game, must_be_valid: Collection[int], at: datetime | None = None) -> None:
    """Compile every pack type with the sets that are out, and hide what is not.

    Deleted pack types are compiled too, since packs already sold still open. `at` dates a release.
    """
    pools = pools_of(game, at)
    published = Game.objects.filter(pk=game.pk, published=True).exists()
    packs = PackType.with_retired.filter(game=game)
    compiled, every = {}, list(packs.all())
    for done, pack in enumerate(every):
        reached(_("Working out the packs"), 55 + 20 * done // len(every))
        compiled[pack.pk] = pools.compile(pack.name, pack.composed, pack.pk)
    mark_parts(pools, {pk for pk, each in compiled.items() if each.waits})
    cutter, new = Cutter(), {}
    for pack in packs.all():
        if pack.pk in must_be_valid:
            _require_valid(pack, compiled[pack.pk], pools)
        if recipe := compiled[pack.pk].recipe:
            digest, head = cutter.cut(recipe)
            if recipe.known_as(digest).digest != pack.recipe_digest:
                new[digest] = StoredRecipe(digest=digest, head=head, outline=Outline.of(recipe).to_json())
        _point_at_recipe(pack, compiled[pack.pk], pools)
        recipe = None if pack.unreleased else compiled[pack.pk].recipe
        if recipe and published and (not pack.retired or pack.odds_versions.exists()):
            _date_the_odds(pack, recipe, cutter, pools.at)
    left = {pack.recipe_digest for pack in every} - set(packs.values_list("recipe_digest", flat=True))
    storing.store(Unsaved(new, cutter.pieces if new else {}, left))


def _require_valid(pack: PackType, compiled: Compiled, pools: Pools) -> None:
    """Refuse a pack that is faulty now, or that names unreleased cards and will be once they are out."""
    if compiled.composition != pack.composed:
        compiled = pools.compile_whole(pack.name, pack.composed)
    if compiled.error and not isinstance(compiled.error, DraftPack):
        raise Invalid(compiled.error, "composition", pack=pack.slug) from compiled.error


def _point_at_recipe(pack: PackType, compiled: Compiled, pools: Pools) -> None:
    recipe, problem = compiled.recipe, str(compiled.error or "")
    if pack.visibility == Visibility.WITHDRAWN:  # players hold it, and must not be dealt what is unreleased
        recipe, problem = None, f"Pack “{pack.name}” is waiting for a set to be released."
    elif not recipe and pack.retired and pack.recipe and pools.cards.isdisjoint(pack.recipe.codes):
        return  # nobody can mend a deleted pack type, so it keeps the last recipe that worked
    values = {
        "recipe_digest": recipe.digest if recipe else "",
        "problem": problem,
        "released_composition": None
        if compiled.composition == pack.composed
        else compiled.composition.stored(),
    }
    if any(getattr(pack, name) != value for name, value in values.items()):
        PackType.with_retired.filter(pk=pack.pk).update(**values)


def _date_the_odds(pack: PackType, recipe: Recipe, cutter: Cutter, since: datetime) -> None:
    latest = pack.odds_versions.order_by("id").last()
    if latest and latest.recipe_digest == recipe.digest:
        return
    odds_digest = cutter.odds_digest(recipe)
    if latest is None or latest.odds_digest != odds_digest:
        OddsVersion.objects.create(
            pack_type=pack, recipe_digest=recipe.digest, odds_digest=odds_digest, since=since
        )


def follow_rarity(game: Game, old: str, new: str) -> None:
    for pack in PackType.with_retired.filter(game=game):
        renamed = pack.composed.with_rarity_renamed(old, new).stored()
        if renamed != pack.composition:
            PackType.with_retired.filter(pk=pack.pk).update(composition=renamed)


def pity_keys(pack: PackType, before: PackType | None) -> list[str]:
    """Name the pack's pity rules so that players keep their progress when rules are moved or retuned."""
    old_keys, old_rules = (before.pity_keys, before.composed.pity) if before else ([], [])
    rules = pack.composed.pity

    def likeness(pair: tuple[int, int]) -> tuple[float, bool]:
        """Compare two rules by their shared tiers, then by place, which is all that a renaming leaves."""
        new, old = set(rules[pair[0]].tiers), set(old_rules[pair[1]].tiers)
        return len(new & old) / len(new | old), pair[0] == pair[1]

    keys: dict[int, str] = {}
    for new, old in sorted(product(range(len(rules)), range(len(old_rules))), key=likeness, reverse=True):
        if any(likeness((new, old))) and new not in keys and old_keys[old] not in keys.values():
            keys[new] = old_keys[old]
    return [keys.get(index) or secrets.token_hex(6) for index in range(len(rules))]
