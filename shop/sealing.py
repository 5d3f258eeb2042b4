"""The released way to put sealed packs in a player's hands. New code calls `transfer`."""

from typing import Literal

from collecting.journal.transfers import new_sealed
from collecting.ledger import adjustment
from collecting.models import Box, PackType, Sealed, Wallet

Source = Literal["purchase", "grant", "from_box"]


def seal(
    wallet: Wallet, product: PackType | Box, quantity: int, source: Source, source_id: int
) -> list[Sealed]:
    sealed = new_sealed(product, quantity, **{f"{source}_id": source_id})
    adjustment(wallet, sealed_in=sealed)
    return sealed
