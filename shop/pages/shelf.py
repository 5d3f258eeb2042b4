"""A player's sealed packs and boxes, in piles of one kind."""

from collections import Counter
from typing import NamedTuple

from django.db.models import Count, QuerySet
from django.utils.translation import gettext as _

from collecting.ledger import lock_wallet
from collecting.models import Box, Game, PackType, StoredRecipe, Wallet
from collecting.models.visibility import by_revision
from guards import limits
from guards.refusals import AlreadyOpened
from guards.transactions import action
from shop.models import Sealed
from shop.opening import Outcome, open_in

SEALED = Sealed.objects.filter(opened_at=None).order_by("id")
PACKS = SEALED.filter(box=None)
PILES = Sealed.objects.filter(opened_at=None).values_list("pack_type", "box").annotate(Count("id"))


class Pile(NamedTuple):
    kind: str
    product: PackType | Box
    size: int


class Products(NamedTuple):
    packs: list[PackType]
    boxes: list[Box]


@by_revision
def products_of(game: Game) -> Products:
    """Return the game's pack types and boxes for display, deleted ones too. Requests share them."""
    packs = PackType.with_retired.filter(game=game).defer("composition", "released_composition")
    StoredRecipe.prefetch_outlines({pack.recipe_digest for pack in packs})
    boxes = Box.with_retired.filter(game=game).select_related("pack")
    return Products(list(packs), list(boxes.defer("pack__composition", "pack__released_composition")))


def piles(wallet: Wallet) -> list[Pile]:
    """Count the player's sealed packs of each type, and then their boxes."""
    packs: Counter[int] = Counter()
    boxes: Counter[int] = Counter()
    for pack_type, box, count in PILES.filter(wallet_id=wallet.pk):
        (boxes if box else packs)[box or pack_type] += count
    products = products_of(wallet.game)
    return [Pile("pack", pack, packs[pack.pk]) for pack in products.packs if pack.pk in packs] + [
        Pile("box", box, boxes[box.pk]) for box in products.boxes if box.pk in boxes
    ]


def in_pile(wallet: Wallet, kind: str, slug: str) -> QuerySet[Sealed]:
    """Return the sealed packs or boxes of one kind, oldest first; with no slug, every pack that can open."""
    if kind == "box":
        return SEALED.filter(wallet_id=wallet.pk, box__slug=slug)
    if slug:
        return PACKS.filter(wallet_id=wallet.pk, pack_type__slug=slug)
    return PACKS.filter(wallet_id=wallet.pk).exclude(pack_type__recipe_digest="")


@action()
def open_from_pile(wallet: Wallet, kind: str, slug: str, count: int, client_seed: str) -> Outcome:
    """Open up to `count` of one pile, and no more than one request may."""
    wallet = lock_wallet(wallet.game, wallet.user)  # so that two tabs do not pick the same pack
    ids = list(
        in_pile(wallet, kind, slug).values_list("id", flat=True)[: min(count, limits.MAX_OPENED_AT_ONCE)]
    )
    if not ids:
        raise AlreadyOpened(_("You have none of those left to open."))
    return open_in(wallet, ids, client_seed)
