"""The receipt of a pack that an event opened. It is here because the shop holds the key that signs it."""

from uuid import UUID

from django.shortcuts import get_object_or_404
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from collecting.api.base import GameEndpoint
from matches.tournaments import access, dealing
from shop.receipts.keys import site_signer


class DealtPackReceipt(GameEndpoint):
    private_to_player = True

    @extend_schema(responses=OpenApiTypes.OBJECT)
    def get(self, request: Request, game: str, tournament: UUID, dealt: int) -> Response:
        """All that is needed to deal one of an event's packs again. It verifies as an opening's does."""
        pack = get_object_or_404(
            dealing.packs_seen_by(access.find(self.game, tournament), self.wallet), pk=dealt
        )
        return Response(dealing.receipt_of(pack, site_signer()))
