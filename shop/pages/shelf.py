"""A player's sealed packs and boxes, in piles of one kind."""

from typing import NamedTuple

from django.db.models import Count, QuerySet
from django.utils.translation import gettext as _

from collecting.ledger import lock_wallet
from collecting.models import Box, PackType, Wallet
from guards import limits
from guards.refusals import AlreadyOpened
from guards.transactions import action
from shop.models import Sealed
from shop.opening import Outcome, open_sealed


class Pile(NamedTuple):
    kind: str
    product: PackType | Box
    size: int


def piles(wallet: Wallet) -> list[Pile]:
    sealed = wallet.sealed.filter(opened_at=None)
    packs = dict(sealed.filter(box=None).values_list("pack_type").annotate(Count("id")))
    boxes = dict(sealed.exclude(box=None).values_list("box").annotate(Count("id")))
    return [Pile("pack", pack, packs[pack.pk]) for pack in PackType.with_retired.filter(pk__in=packs)] + [
        Pile("box", box, boxes[box.pk])
        for box in Box.with_retired.filter(pk__in=boxes).select_related("pack")
    ]


def in_pile(wallet: Wallet, kind: str, slug: str) -> QuerySet[Sealed]:
    """Return the sealed packs or boxes of one kind, oldest first; with no slug, every pack that can open."""
    sealed = wallet.sealed.filter(opened_at=None).order_by("id")
    if kind == "box":
        return sealed.filter(box__slug=slug)
    packs = sealed.filter(box=None)
    return packs.filter(pack_type__slug=slug) if slug else packs.exclude(pack_type__recipe_digest="")


@action()
def open_from_pile(wallet: Wallet, kind: str, slug: str, count: int, client_seed: str) -> Outcome:
    """Open up to `count` of one pile, and no more than one request may."""
    lock_wallet(wallet.game, wallet.user)  # so that two tabs do not pick the same pack
    ids = list(
        in_pile(wallet, kind, slug).values_list("id", flat=True)[: min(count, limits.MAX_OPENED_AT_ONCE)]
    )
    if not ids:
        raise AlreadyOpened(_("You have none of those left to open."))
    return open_sealed(wallet.game, wallet.user, ids, client_seed)
