"""A player's matches, for the Play page and the match history."""

from collections.abc import Iterable
from typing import Any

from django.db.models import Count, Q, QuerySet, Sum

from accounts.players import shown_name
from collecting.models import Wallet
from matches.models import Outcome, Reward


def rewards_of(wallet: Wallet) -> QuerySet[Reward]:
    return wallet.rewards.select_related("match").order_by("-created_at", "-id")


def with_others(rewards: Iterable[Reward]) -> list[tuple[Reward, list[str]]]:
    """Pair each reward with the names of the other players in its match."""
    entries: dict[int, tuple[Reward, list[str]]] = {reward.match_id: (reward, []) for reward in rewards}
    others = Reward.objects.filter(match__in=entries).exclude(
        pk__in=[reward.pk for reward, _ in entries.values()]
    )
    for match_id, name in others.order_by("id").values_list("match_id", shown_name("wallet__user")):
        entries[match_id][1].append(name)
    return list(entries.values())


def record_of(wallet: Wallet) -> dict[str, Any]:
    return wallet.rewards.aggregate(
        won=Count("id", filter=Q(outcome=Outcome.WIN)),
        lost=Count("id", filter=Q(outcome=Outcome.LOSE)),
        drawn=Count("id", filter=Q(outcome=Outcome.DRAW)),
        earned=Sum("amount", filter=Q(paid_at__isnull=False), default=0),
    )
