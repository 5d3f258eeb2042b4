"""Ranks a game's players."""

from collections.abc import Iterable
from typing import NamedTuple

from django.utils.translation import gettext_lazy as _

from accounts.models import User
from collecting.models import Game, Wallet
from guards.refusals import NotFound
from operations.showing_off.profiles import public_profile_urls, showable
from operations.showing_off.scores import scores_on

BOARDS = {"completion": _("Completion"), "wins": _("Wins")}


class Place(NamedTuple):
    rank: int
    wallet_id: int
    score: int


class NamedPlace(NamedTuple):
    rank: int
    user: User
    score: int
    profile: str | None


def ranking(game: Game, board: str, reader: Wallet | None = None) -> list[Place]:
    """Rank the players who have scored, best first. Equal scores share a rank, and the owner has none."""
    if board not in BOARDS:
        raise NotFound(_("The leaderboards are: %s.") % ", ".join(BOARDS))
    willing = showable(game).exclude(profile__on_leaderboards=False).exclude(user_id=game.owner_id)
    scores = scores_on(game, board, reader)
    ranked = sorted((-scores[pk], pk) for pk in willing.values_list("pk", flat=True) if pk in scores)
    ranks: dict[int, int] = {}
    return [Place(ranks.setdefault(minus, n), pk, -minus) for n, (minus, pk) in enumerate(ranked, start=1)]


def with_names(game: Game, places: Iterable[Place]) -> list[NamedPlace]:
    """Look up the players of one page of a ranking."""
    places = list(places)
    wallets = Wallet.objects.select_related("user").in_bulk([place.wallet_id for place in places])
    urls = public_profile_urls(game, list(wallets.values()))
    return [NamedPlace(rank, wallets[pk].user, score, urls.get(pk)) for rank, pk, score in places]
