"""REST routes for a game's sets, their spoiled cards and what their release will change."""

from typing import Any

from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from collecting.api.base import GameEndpoint, Who
from collecting.api.serializers import CardSerializer
from collecting.editing import editing
from collecting.models import Card, CardSet
from collecting.models.visibility import previewing
from collecting.sets.editing import delete_set, order_sets, save_set
from collecting.sets.listing import find_set, sets_of, spoilers
from collecting.sets.outlook import outlook
from collecting.sets.serializers import (
    OutlookSerializer,
    SetListSerializer,
    SetOrderSerializer,
    SetSerializer,
)
from guards.refusals import Invalid


class SetEndpoint(GameEndpoint):
    readers, writers = Who.ANYONE, Who.DESIGNER
    previews = True
    serializer_class = SetSerializer

    def save(self, name: str | None = None) -> Any:
        with editing(self.game, self.user) as edit:
            stored = find_set(self.game, name) if name else None
            if stored and not stored.pk:
                save_set(edit, stored)
            serializer: Any = self.get_serializer(stored, data=self.request.data, partial=bool(stored))
            save_set(edit, row := serializer.edited())
        return self.get_serializer(find_set(self.game, row.name)).data


class Sets(SetEndpoint):
    @extend_schema(responses=SetListSerializer, operation_id="sets_list")
    def get(self, request: Request, game: str) -> Response:
        """List the sets in order. Unless it has a spoiled card, only members see an unreleased one."""
        rows = self.get_serializer(sets_of(self.game), many=True).data
        return Response({"next": None, "previous": None, "results": rows})

    @extend_schema(responses={201: SetSerializer})
    def post(self, request: Request, game: str) -> Response:
        """Add a set. Do so before adding its cards, which are otherwise public at once."""
        return Response(self.save(), 201)


class OneSet(SetEndpoint):
    def get(self, request: Request, game: str, name: str) -> Response:
        """Read one set."""
        return Response(self.get_serializer(find_set(self.game, name)).data)

    def patch(self, request: Request, game: str, name: str) -> Response:
        """Rename, schedule, release or retire a set, or spoil some of its cards."""
        return Response(self.save(name))

    def delete(self, request: Request, game: str, name: str) -> Response:
        """Forget a set's symbol, date and state. Its cards stay."""
        with editing(self.game, self.user) as edit:
            delete_set(edit, find_set(self.game, name))
        return Response(status=204)


class SetOrder(GameEndpoint):
    writers = Who.DESIGNER
    serializer_class = SetOrderSerializer

    def put(self, request: Request, game: str) -> Response:
        """Set the order of the sets."""
        asked = self.valid(SetOrderSerializer)
        with editing(self.game, self.user) as edit:
            rows: dict[str, CardSet] = {row.name: row for row in sets_of(self.game)}
            if sorted(asked["sets"]) != sorted(rows):
                raise Invalid(_("List each of these once: %s.") % ", ".join(rows), "sets")
            order_sets(edit, [rows[name] for name in asked["sets"]])
        return Response(asked)


class Outlook(GameEndpoint):
    readers = Who.MEMBER
    serializer_class = OutlookSerializer

    def get(self, request: Request, game: str, name: str) -> Response:
        """Give each changing pack's odds before and after the set's release or, once out, its retirement."""
        return Response(OutlookSerializer({"packs": outlook(self.game, find_set(self.game, name))}).data)


class Spoilers(GameEndpoint):
    readers = Who.ANYONE
    serializer_class = CardSerializer
    queryset = Card.objects.none()
    ordering = ("position", "id")

    @extend_schema(responses=CardSerializer(many=True))
    def get(self, request: Request, game: str) -> Response:
        """List the unreleased cards that the creator has shown early."""
        codes = [face.code for _set, faces in spoilers(self.game) for face in faces]
        with previewing():
            page = self.paginate_queryset(self.game.cards.filter(code__in=codes).select_related("rarity"))
            return self.get_paginated_response(self.get_serializer(page, many=True).data)
