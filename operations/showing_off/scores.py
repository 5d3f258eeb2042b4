"""Counts players' scores. A small game's are counted when asked for; the worker keeps a large game's."""

import hashlib
from collections.abc import Callable
from datetime import timedelta
from typing import Any

from django.db.models import Count, QuerySet
from django.utils import timezone

from collecting.display import game_cards
from collecting.models import Game, Holding, JournalEntry, Wallet
from collecting.sets.releasing import catch_up
from matches.models import Outcome, Reward
from operations.showing_off.models import Tally

MOST_COUNTED_LIVE = 200  # players
# Ids are not in the order of their commits, so rows this young are counted again next time.
SETTLING = timedelta(minutes=2)

Scores = dict[int, int]  # by wallet id; nought is left out


def cards_to_collect(game: Game) -> set[int]:
    """Return the ids of the cards that count towards completion: today's, without variants."""
    return {face.id for face in game_cards(game).cards if not face.variant_of}


def count_cards(game: Game, wallets: QuerySet[Wallet]) -> Scores:
    """Count how many of the cards to collect each player holds."""
    counted = cards_to_collect(game)
    others = game_cards(game).by_id.keys() - counted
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


def scores_on(game: Game, board: str, reader: Wallet | None = None) -> Scores:
    """Return every player's score. In a large game all but the reader's are from the last tally."""
    wallets = Wallet.objects.filter(game=game)
    kept = Tally.objects.filter(game=game).values_list(f"scores__{board}", flat=True).first()
    if kept is None:
        return COUNTERS[board](game, wallets)
    own = reader.pk if reader else 0
    others = {int(pk): score for pk, score in kept.items() if int(pk) != own}
    return others | COUNTERS[board](game, wallets.filter(pk=own))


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
        kept = scores.setdefault(board, {})
        for pk in some.values_list("pk", flat=True):
            kept.pop(str(pk), None)
        kept.update({str(pk): score for pk, score in COUNTERS[board](game, some).items()})
    Tally.objects.update_or_create(game=game, defaults={"scores": scores, "cards_digest": digest, **marks})


def _last_id(rows: QuerySet[Any]) -> int:
    return rows.order_by("-pk").values_list("pk", flat=True).first() or 0
