"""Making and deleting whole games."""

from django.db import IntegrityError, transaction
from django.utils.text import slugify
from django.utils.translation import gettext as _

from accounts.models import User
from boosters.exact import MILLION
from collecting.access import may_create_games
from collecting.editing import checks, editing
from collecting.models import Game, PackType, Rarity
from guards.refusals import Forbidden, Invalid


def starter_rarities() -> list[Rarity]:
    return [
        Rarity(name="Common", percent=70 * MILLION, colour="#9ca3af"),
        Rarity(name="Uncommon", percent=22 * MILLION, colour="#22c55e"),
        Rarity(name="Rare", percent=7 * MILLION, colour="#3b82f6", reveal="special", sheen=True),
        Rarity(
            name="Legendary",
            percent=MILLION,
            colour="#f59e0b",
            reveal="epic",
            sheen=True,
            finish="holographic",
        ),
    ]


def standard_pack() -> PackType:
    return PackType(slug="standard", name="Standard Pack", cost=10, composition={"size": 5})


def require_may_create_games(user: User) -> None:
    if not may_create_games(user):
        raise Forbidden(_("On this site only staff can create games."))


@transaction.atomic
def create_game(game: Game) -> Game:
    """Save a new game, ready for cards. Without a slug it gets a free one from its name."""
    require_may_create_games(game.owner)
    game.slug = game.slug or _free_slug(game.name)
    save_bare(game)
    with editing(game, game.owner) as edit:
        edit.note(_("Created the game"))
        edit.save_rarities(starter_rarities())
        edit.save(standard_pack())
    return game


def save_bare(game: Game) -> None:
    """Save a game with no parts, for the caller to fill in the same transaction."""
    checks.check(game, None)
    try:
        with transaction.atomic():
            game.save()
    except IntegrityError as error:
        raise Invalid(_("The slug “%s” has just been taken by another game.") % game.slug, "slug") from error


def _free_slug(name: str) -> str:
    stem = slugify(name)[:50].strip("-") or "game"
    taken = set(Game.with_retired.filter(slug__startswith=stem).values_list("slug", flat=True))
    return next(
        slug for n in range(1, len(taken) + 2) if (slug := stem if n == 1 else f"{stem}-{n}") not in taken
    )


def delete_game(game: Game, by: User) -> None:
    """Hide the game from everyone and free its slug. Its ledgers stay, since nothing may remove those."""
    with editing(game, by) as edit:
        edit.note(_("Deleted the game"), {"slug": [game.slug, ""]})
        game.server_keys.all().delete()
        PackType.with_retired.filter(game=game).update(recipe_digest="")  # so that the sweep can free them
        # No slug that a person can choose holds a "~".
        Game.objects.filter(pk=game.pk).update(retired=True, published=False, slug=f"~{game.pk}")
