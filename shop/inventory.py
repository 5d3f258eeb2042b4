"""The released home of the inventory's rules, which are now in `collecting.journal.checks`."""

from collections.abc import Sequence

from collecting.journal.checks import free_slots, require_room, slots_used
from collecting.models import Wallet

__all__ = ["free_slots", "require_room", "slots_used", "slots_used_sql"]


def slots_used_sql(wallet: Wallet, apart_from: Sequence[int] = ()) -> str:
    return str(slots_used(wallet) - wallet.sealed.filter(pk__in=apart_from, opened_at=None).count())
