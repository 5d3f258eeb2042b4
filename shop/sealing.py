"""Puts sealed packs and boxes in a player's hands."""

import secrets
from typing import Literal

from collecting.models import Box, PackType, Wallet
from guards import sql
from shop.models import Sealed

Source = Literal["purchase", "grant", "from_box"]


def seal(
    wallet: Wallet, product: PackType | Box, quantity: int, source: Source, source_id: int
) -> list[Sealed]:
    """Each gets its secret seed now, before the player can have chosen theirs."""
    box, pack = (product, product.pack) if isinstance(product, Box) else (None, product)
    box_id, packs_inside = (box.pk, box.count) if box else (None, 0)
    now = sql.now()
    made = sql.insert(
        "shop_sealed",
        f"wallet_id, pack_type_id, box_id, packs_inside, {source}_id, secret_seed, created_at",
        [
            (wallet.pk, pack.pk, box_id, packs_inside, source_id, secrets.token_hex(32), now)
            for _ in range(quantity)
        ],
        "RETURNING id, secret_seed",
    )
    return [
        Sealed(pk=pk, wallet=wallet, pack_type=pack, box=box, packs_inside=packs_inside, secret_seed=seed)
        for pk, seed in sorted(made)
    ]
