"""An opening's receipt, from what was stored when it was dealt."""

from datetime import UTC
from typing import Any

from boosters.receipts import build_receipt
from collecting.models import Game, StoredRecipe
from shop.models import Opening


def receipt_of(game: Game, opening: Opening) -> dict[str, Any]:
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
    )
