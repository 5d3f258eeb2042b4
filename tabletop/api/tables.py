"""Tables, their seats and their events."""

from dataclasses import replace
from typing import Any

from django.db.models import QuerySet
from django.http import HttpResponse
from django.urls import reverse
from django.utils.translation import gettext as _
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework.mixins import ListModelMixin
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response

from collecting.api.base import GameEndpoint, Who
from guards.endpoints import Endpoint
from guards.refusals import Forbidden
from live.presence import present
from live.streams import open_stream
from tabletop import hosting, seating, snapshots
from tabletop.api import serializers
from tabletop.api.base import TableEndpoint
from tabletop.models import Seat, Table


def whole(table: Table, seat: Seat | None) -> dict[str, Any]:
    return {
        **snapshots.state_of(table, seat, snapshots.pieces_on(table)),
        "present": sorted(map(int, present(table.channel))),
        "events": reverse("table-events", args=[table.game.slug, table.pk]),
    }


class TableList(ListModelMixin, Endpoint):
    serializer_class = serializers.ListedTableSerializer
    ordering = ("-created_at",)


@extend_schema(tags=["tables"])
class Lobby(TableList):
    permission_classes = (AllowAny,)

    def get_queryset(self) -> QuerySet[Table]:
        return hosting.lobby(self.request.user)

    @extend_schema(operation_id="lobby_list")
    def get(self, request: Request) -> Response:
        """The listed tables of every published game."""
        return self.list(request)


@extend_schema(tags=["tables"])
class Tables(GameEndpoint, TableList):
    readers = Who.ANYONE
    queryset = Table.objects.none()

    def get_queryset(self) -> QuerySet[Table]:
        return hosting.tables_in(self.game, self.request.user)

    @extend_schema(responses=serializers.ListedTableSerializer(many=True))
    def get(self, request: Request, **route: Any) -> Response:
        """The game's listed tables, and those that the caller sits at."""
        return self.list(request)

    @extend_schema(request=serializers.TableSettingsSerializer, responses={201: serializers.TableSerializer})
    def post(self, request: Request, **route: Any) -> Response:
        """Open a table, as its host."""
        table = hosting.open_table(self.game, self.user, **self.valid(serializers.TableSettingsSerializer))
        return Response(whole(table, table.seats.get()), 201)


class OneTable(TableEndpoint):
    @extend_schema(responses=serializers.TableSerializer)
    def get(self, request: Request, **route: Any) -> Response:
        """The table, with everything on it."""
        return Response(whole(self.table, self.seat_held))

    @extend_schema(request=serializers.TableSettingsSerializer, responses=serializers.TableSerializer)
    def patch(self, request: Request, **route: Any) -> Response:
        """Rename, list or unlist the table. Host only."""
        hosting.change_table(self.seat, **self.valid(serializers.TableSettingsSerializer))
        return self.get(request)

    @extend_schema(responses={204: None})
    def delete(self, request: Request, **route: Any) -> Response:
        """Close the table. For its host and the game's creator."""
        hosting.close_table(self.table, request.user)
        return Response(status=204)


class Link(TableEndpoint):
    @extend_schema(request=None, responses={201: serializers.TableSerializer})
    def post(self, request: Request, **route: Any) -> Response:
        """Replace the link. The old one stops working, so the table leaves the lobby. Host only."""
        hosting.replace_link(self.seat)
        return Response(whole(self.table, self.seat), 201)


class Seats(TableEndpoint):
    secret_fields = ("key",)

    @extend_schema(request=serializers.SittingSerializer, responses={201: serializers.NewSeatSerializer})
    def post(self, request: Request, **route: Any) -> Response:
        """Sit down. Without an account, give a name."""
        name = self.valid(serializers.SittingSerializer).get("name", "")
        key = None if request.user.is_authenticated or self.visitor.guest else seating.new_guest_key()
        visitor = replace(self.visitor, guest_key=key) if key else self.visitor
        return Response({**snapshots.player(seating.sit_down(self.table, visitor, name)), "key": key}, 201)


class OneSeat(TableEndpoint):
    @extend_schema(responses={204: None})
    def delete(self, request: Request, seat: int, **route: Any) -> Response:
        """Leave your own seat or, as the host, remove a player."""
        seating.vacate(self.seat, seat)
        return Response(status=204)


class Events(TableEndpoint):
    def check_permissions(self, request: Request) -> None:
        """Check nothing yet: the stream calls `admit` at the right moment."""

    def admit(self) -> str:
        super().check_permissions(self.request)
        if self.seat_held is None:
            raise Forbidden(_("Sit down at the table first."))
        return self.seat_held.viewer

    @extend_schema(operation_id="tables_events", responses={(200, "text/event-stream"): OpenApiTypes.OBJECT})
    def get(self, request: Request, table: Any, **route: Any) -> HttpResponse:
        """Server-sent events: a snapshot, then numbered changes. Send Last-Event-ID to resume."""
        channel = Table(pk=table).channel
        return open_stream(
            request, channel, self.admit, lambda _seat: snapshots.snapshot_of(self.table, self.seat)
        )
