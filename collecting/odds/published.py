"""The odds that a pack has now, and those that it had before."""

from datetime import datetime
from typing import NamedTuple

from django.utils.translation import gettext as _

from boosters.odds import Odds, odds_of
from boosters.recipe import Recipe
from boosters.validation import did_you_mean
from collecting.models import Game, PackType, StoredRecipe
from collecting.sets.goods import without_hidden
from guards.caching import kept
from guards.refusals import NotFound, PackInvalid


class Period(NamedTuple):
    """One version of a pack's odds, numbered from 1."""

    version: int
    since: datetime
    until: datetime | None
    recipe_digest: str
    fingerprint: str


def pack_with_odds(game: Game, slug: str) -> PackType:
    """Find a pack type. A deleted one keeps the odds that it published, since its packs still open."""
    pack = PackType.with_retired.filter(game=game, slug=slug).first()
    if pack is None or (pack.retired and not pack.odds_versions.exists()):
        hint = did_you_mean(slug, game.pack_types.values_list("slug", flat=True))
        raise NotFound(_("%(game)s has no pack “%(slug)s”.") % {"game": game.name, "slug": slug} + hint)
    return pack


def recipe_in_force(pack: PackType) -> Recipe:
    if pack.recipe is None:
        raise PackInvalid(_("This pack has no odds, because it cannot be opened. %s") % pack.problem)
    return pack.recipe


def current_odds(pack: PackType) -> Odds:
    recipe_in_force(pack)
    return odds_under(pack.recipe_digest)


@kept
def odds_under(recipe_digest: str) -> Odds:
    """Return a stored recipe's odds. Callers share them, so do not change them."""
    return odds_of(StoredRecipe.load(recipe_digest))


def periods(pack: PackType) -> list[Period]:
    """List the versions of a pack's odds, newest first."""
    rows = list(pack.odds_versions.order_by("id").values_list("since", "recipe_digest", "odds_digest"))
    ends = [*(since for since, _recipe, _odds in rows[1:]), None]
    return [Period(n + 1, since, ends[n], *digests) for n, (since, *digests) in enumerate(rows)][::-1]


def period_numbered(found: list[Period], version: int) -> Period:
    if not 1 <= version <= len(found):
        raise NotFound(_("This pack's odds have no such version."))
    return found[-version]


def earlier_odds(game: Game, period: Period) -> Odds:
    """Return one version's odds, unless they name cards that have since been taken back into a draft."""
    named = {"cards": dict.fromkeys(StoredRecipe.load(period.recipe_digest).codes, 1)}
    if without_hidden(game, named) != named:
        raise NotFound(_("This version of the odds is not available at present."))
    return odds_under(period.recipe_digest)
