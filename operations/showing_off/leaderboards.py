"""Ranks a game's players."""

from bisect import bisect_left
from collections.abc import Iterable
from operator import itemgetter
from typing import NamedTuple

from django.utils.translation import gettext_lazy as _

from accounts.models import User
from collecting.models import Game, Wallet
from guards.refusals import NotFound
from operations.showing_off.models import Profile
from operations.showing_off.profiles import public_profile_urls, unshowable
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


class Ranking:
    """A leaderboard to take pages of. Equal scores share a rank."""

    def __init__(self, ranked: list[tuple[int, int]]) -> None:
        self.ranked = ranked

    def __len__(self) -> int:
        return len(self.ranked)

    def __getitem__(self, page: slice) -> list[Place]:
        return [self._place(*each) for each in self.ranked[page]]

    def place_of(self, wallet: Wallet) -> Place | None:
        wallet_ids = list(map(itemgetter(1), self.ranked))
        return self._place(*self.ranked[wallet_ids.index(wallet.pk)]) if wallet.pk in wallet_ids else None

    def _place(self, minus: int, wallet_id: int) -> Place:
        return Place(bisect_left(self.ranked, (minus, 0)) + 1, wallet_id, -minus)


def ranking(game: Game, board: str, reader: Wallet | None = None) -> Ranking:
    """Rank the players who have scored and may be shown, best first. The owner has no rank."""
    if board not in BOARDS:
        raise NotFound(_("The leaderboards are: %s.") % ", ".join(BOARDS))
    unwilling = Profile.objects.filter(wallet__game=game, on_leaderboards=False).values_list("wallet")
    owner = Wallet.objects.filter(game=game, user_id=game.owner_id).values_list("pk")
    without = {pk for (pk,) in unwilling.union(owner, *unshowable(game), all=True)}
    return Ranking(scores_on(game, board, reader, without))


def with_names(game: Game, places: Iterable[Place]) -> list[NamedPlace]:
    """Look up the players of one page of a ranking."""
    places = list(places)
    wallets = Wallet.objects.select_related("user").in_bulk([place.wallet_id for place in places])
    urls = public_profile_urls(game, list(wallets.values()))
    return [NamedPlace(rank, wallets[pk].user, score, urls.get(pk)) for rank, pk, score in places]
