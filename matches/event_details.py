"""What a reward's event says besides the currency that moved."""

from collections.abc import Collection
from typing import Any

from collecting.models.journal import REWARD
from matches.models import Reward


def _rewards(ids: Collection[int]) -> dict[int, dict[str, Any]]:
    rows = Reward.objects.filter(pk__in=ids).values_list("pk", "match__external_id", "outcome", "amount")
    return {pk: {"match": match, "outcome": outcome, "amount": amount} for pk, match, outcome, amount in rows}


DETAILS = {REWARD: _rewards}
