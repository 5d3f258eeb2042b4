"""Inventory slots, in games that limit them: each copy, sealed pack and box takes one."""

from collections.abc import Sequence

from django.utils.translation import gettext as _

from collecting.models import Wallet
from guards import sql
from guards.refusals import InventoryFull


def slots_used_sql(wallet: Wallet, apart_from: Sequence[int] = ()) -> str:
    """An expression, so that an opening can ask within a statement that it runs anyway."""
    others = f" AND id NOT IN ({', '.join(f'{pk:d}' for pk in apart_from)})" if apart_from else ""
    return (
        f"(SELECT COALESCE(SUM(copies), 0) FROM collecting_holding WHERE wallet_id = {wallet.pk:d})"
        f" + (SELECT COUNT(*) FROM shop_sealed WHERE wallet_id = {wallet.pk:d} AND opened_at IS NULL{others})"
    )


def slots_used(wallet: Wallet) -> int:
    return int(sql.run(f"SELECT {slots_used_sql(wallet)}")[0][0])


def free_slots(wallet: Wallet) -> int | None:
    """None where there is no limit."""
    slots = wallet.game.inventory_slots
    return None if slots is None else slots - slots_used(wallet)


def require_room(free: int | None, needed: int) -> None:
    if free is not None and free < needed:
        facts = {"needed": needed, "free": max(free, 0)}
        raise InventoryFull(
            _("That needs %(needed)d free inventory slots, and there are %(free)d.") % facts, **facts
        )
