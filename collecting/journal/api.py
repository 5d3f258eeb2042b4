"""The REST route for a player's journal."""

from django.db.models import QuerySet
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from collecting.api.base import PLAYER_PARAMETER, GameEndpoint, Who
from collecting.display import find_face
from collecting.journal.history import changes_in, entries_with_card
from collecting.journal.serializers import JournalEntrySerializer
from collecting.models import JournalEntry


class Journal(GameEndpoint):
    readers = Who.PLAYER_OR_SERVER
    serializer_class = JournalEntrySerializer
    queryset = JournalEntry.objects.none()

    def get_queryset(self) -> QuerySet[JournalEntry]:
        wallet, asked = self.wallet_in_question(), self.request.query_params
        entries = wallet.journal.all()
        if "card" in asked:
            entries = entries_with_card(wallet, find_face(self.game, asked["card"]).id)
        return entries.filter(kind=asked["kind"]) if "kind" in asked else entries

    @extend_schema(
        parameters=[
            PLAYER_PARAMETER,
            OpenApiParameter("card", description="Only entries that gave or took the card of this code."),
            OpenApiParameter("kind", description="Only entries of this kind."),
        ],
        responses=JournalEntrySerializer(many=True),
    )
    def get(self, request: Request, game: str) -> Response:
        """Everything that came to the player or left them, and why, newest first."""
        entries = list(self.paginate_queryset(self.get_queryset()) or ())
        for entry, changes in zip(entries, changes_in(self.game, entries), strict=True):
            entry.changes = changes
        return self.get_paginated_response(self.get_serializer(entries, many=True).data)
