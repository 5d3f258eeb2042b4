"""Keeps each pack type's stored recipe in step with the game."""

import secrets
from collections.abc import Collection
from itertools import product

from boosters import catalog
from boosters.compiling import compile_pack
from boosters.errors import DraftPack, InvalidPack
from boosters.recipe import Recipe
from collecting.models import Card, Game, OddsVersion, PackType, Rarity, StoredRecipe
from guards.refusals import Invalid


def catalog_of(game: Game) -> catalog.Catalog:
    """Read the game afresh, as the pack engine sees it."""
    max_copies = Game.with_retired.values_list("max_copies", flat=True).get(pk=game.pk)
    rarities = [
        catalog.Rarity(r.name, r.percent, r.colour, r.reveal, r.max_copies or max_copies, r.refund)
        for r in Rarity.objects.filter(game=game)
    ]
    cards, deleted = [], {}
    columns = "retired", "code", "name", "rarity__name", "set", "style", "kind"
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


def recompile(game: Game, must_be_valid: Collection[int]) -> None:
    """Compile every pack type, the deleted ones too, since packs already sold still open."""
    parts = catalog_of(game)
    published = Game.objects.filter(pk=game.pk, published=True).exists()
    for pack in PackType.with_retired.filter(game=game):
        digest = problem = ""
        try:
            recipe = compile_pack(pack.name, pack.composed, parts)
        except InvalidPack as error:
            if pack.pk in must_be_valid and not isinstance(error, DraftPack):
                raise Invalid(error, "composition", pack=pack.slug) from error
            if pack.retired and pack.recipe_digest:
                continue  # nobody can mend a deleted pack type, so it keeps the last recipe that worked
            problem = str(error)
        else:
            digest = recipe.digest
            if digest != pack.recipe_digest:
                StoredRecipe.objects.bulk_create(
                    [StoredRecipe(digest, recipe.to_json())], ignore_conflicts=True
                )
            if published and (not pack.retired or pack.odds_versions.exists()):
                _date_the_odds(pack, recipe)
        if (digest, problem) != (pack.recipe_digest, pack.problem):
            PackType.with_retired.filter(pk=pack.pk).update(recipe_digest=digest, problem=problem)


def _date_the_odds(pack: PackType, recipe: Recipe) -> None:
    latest = pack.odds_versions.order_by("id").last()
    if latest is None or latest.odds_digest != recipe.odds_digest:
        OddsVersion.objects.create(
            pack_type=pack, recipe_digest=recipe.digest, odds_digest=recipe.odds_digest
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
