"""Writes receipts and commitments. They are signed when asked for, so buying and opening sign nothing."""

from collections.abc import Iterable
from datetime import UTC
from typing import Any

from boosters.receipts import build_commitment, build_receipt
from collecting.models import Game, StoredRecipe
from shop.models import Opening, Sealed
from shop.receipts.keys import site_signer


def receipt_of(game: Game, opening: Opening) -> dict[str, Any]:
    """Write an opening's receipt from what was stored when it was dealt."""
    about = {
        "opening": opening.pk,
        "game": game.slug,
        "pack": opening.pack_slug,
        "sealed": opening.sealed_id,
        "acquired_at": opening.sealed.created_at.astimezone(UTC).isoformat(),
        "opened_at": opening.opened_at.astimezone(UTC).isoformat(),
    }
    return build_receipt(
        about,
        server_seed=opening.sealed.secret_seed,
        client_seed=opening.client_seed,
        recipe=StoredRecipe.objects.get(digest=opening.recipe_digest).body,
        state=opening.state,
        cards=opening.cards,
        signer=site_signer(),
    )


def commitments_of(game: Game, packs: Iterable[Sealed]) -> list[dict[str, Any]]:
    """Write the signed commitment of each sealed pack."""
    signer, written = site_signer(), []
    for pack in packs:
        about = {"game": game.slug, "pack": pack.pack_type.slug, "sealed": pack.pk}
        about["acquired_at"] = pack.created_at.astimezone(UTC).isoformat()
        written.append(build_commitment(about, pack.secret_seed, signer))
    return written
