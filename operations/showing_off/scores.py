"""Counts players' scores. A small game's are counted when asked for; the worker keeps a large game's."""

import hashlib
from bisect import bisect_left, insort
from collections.abc import Callable
from datetime import datetime, timedelta
from typing import Any, NamedTuple

from django.db.models import Count, QuerySet
from django.utils import timezone

from collecting.display import game_cards
from collecting.models import Game, Holding, JournalEntry, Wallet
from collecting.models.visibility import by_revision
from collecting.sets.releasing import catch_up
from guards.caching import kept
from matches.models import Outcome, Reward
from operations.showing_off.models import Tally

MOST_COUNTED_LIVE = 200  # players
# Ids are not in the order of their commits, so rows this young are counted again next time.
SETTLING = timedelta(minutes=2)

Scores = dict[int, int]  # by wallet id; nought is left out


class Counted(NamedTuple):
    """One leaderboard's scores, and the same as (minus the score, wallet id), best first."""

    scores: Scores
    in_order: list[tuple[int, int]]

    @property
    def nbytes(self) -> int:
        return 250 * (len(self.scores) + 1)


@by_revision
def cards_to_collect(game: Game) -> set[int]:
    """Return the ids of the cards that count towards completion: today's, without variants."""
    return {face.id for face in game_cards(game).cards if not face.variant_of}


@by_revision
def _other_cards(game: Game) -> set[int]:
    return game_cards(game).by_id.keys() - cards_to_collect(game)


def count_cards(game: Game, wallets: QuerySet[Wallet]) -> Scores:
    """Count how many of the cards to collect each player holds."""
    counted, others = cards_to_collect(game), _other_cards(game)
    held = Holding.objects.filter(wallet__in=wallets, copies__gt=0)
    return _count(
        held.filter(card__in=counted) if len(counted) < len(others) else held.exclude(card__in=others)
    )


def count_wins(game: Game, wallets: QuerySet[Wallet]) -> Scores:
    """Count each player's wins, leaving out a duel that did not count as played."""
    return _count(Reward.objects.filter(wallet__in=wallets, outcome=Outcome.WIN, completed=True, unplayed=""))


COUNTERS: dict[str, Callable[[Game, QuerySet[Wallet]], Scores]] = {
    "completion": count_cards,
    "wins": count_wins,
}


def _count(rows: QuerySet[Any]) -> Scores:
    return dict(rows.order_by().values("wallet").annotate(score=Count("*")).values_list("wallet", "score"))


def scores_on(game: Game, board: str, reader: Wallet | None, without: set[int]) -> list[tuple[int, int]]:
    """List (minus the score, wallet id) of all but these wallets, best first.

    In a large game all but the reader's are from the last tally.
    """
    wallets = Wallet.objects.filter(game=game)
    counted_at = Tally.objects.filter(game=game).values_list("counted_at", flat=True).first()
    if counted_at is None:
        return _in_order({pk: n for pk, n in COUNTERS[board](game, wallets).items() if pk not in without})
    tallied, own = _tallied(game.pk, board, counted_at), reader.pk if reader else 0
    ranked = tallied.in_order.copy()
    for pk in (without | {own}) & tallied.scores.keys():
        del ranked[bisect_left(ranked, (-tallied.scores[pk], pk))]
    if reader and own not in without:
        for place in _in_order(COUNTERS[board](game, wallets.filter(pk=own))):
            insort(ranked, place)
    return ranked


@kept
def _tallied(game_id: int, board: str, counted_at: datetime) -> Counted:
    stored = Tally.objects.filter(game=game_id).values_list(f"scores__{board}", flat=True).first()
    scores = {int(pk): score for pk, score in (stored or {}).items()}
    return Counted(scores, _in_order(scores))


def _in_order(scores: Scores) -> list[tuple[int, int]]:
    return sorted((-score, pk) for pk, score in scores.items())


def large_games() -> QuerySet[Game]:
    sizes = Wallet.objects.values("game").annotate(players=Count("*"))
    return Game.objects.filter(
        community=True, pk__in=sizes.filter(players__gt=MOST_COUNTED_LIVE).values("game")
    )


def renew_tally(game: Game) -> None:
    """Count again the players who have done something since the last tally, or all if the cards changed."""
    game = catch_up(game)
    digest = hashlib.sha256(repr(sorted(cards_to_collect(game))).encode()).hexdigest()
    settled = timezone.now() - SETTLING
    marks = {
        "last_entry": _last_id(JournalEntry.objects.filter(at__lt=settled)),
        "last_reward": _last_id(Reward.objects.filter(created_at__lt=settled)),
    }
    wallets = Wallet.objects.filter(game=game)
    stale, scores = dict.fromkeys(COUNTERS, wallets), dict[str, dict[str, int]]()
    if tally := Tally.objects.filter(game=game, cards_digest=digest).first():
        scores = tally.scores
        since = {
            "completion": JournalEntry.objects.filter(pk__gt=tally.last_entry),
            "wins": Reward.objects.filter(pk__gt=tally.last_reward),
        }
        stale = {board: wallets.filter(pk__in=rows.values("wallet")) for board, rows in since.items()}
    for board, some in stale.items():
        counted = scores.setdefault(board, {})
        for pk in some.values_list("pk", flat=True):
            counted.pop(str(pk), None)
        counted.update({str(pk): score for pk, score in COUNTERS[board](game, some).items()})
    Tally.objects.update_or_create(game=game, defaults={"scores": scores, "cards_digest": digest, **marks})


def _last_id(rows: QuerySet[Any]) -> int:
    return rows.order_by("-pk").values_list("pk", flat=True).first() or 0
