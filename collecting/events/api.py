"""REST routes for a game's feed and for a player's own stream."""

from typing import Any

from django.http import HttpResponse
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.utils.urls import replace_query_param

from accounts.players import find_player
from collecting.api.base import GameEndpoint, Who
from collecting.events.feed import read_feed
from collecting.events.models import event_types
from collecting.events.relaying import player_channel
from collecting.events.serializers import EventSerializer, events_json
from collecting.journal.currencies import balances_of
from collecting.models import Wallet
from guards import limits
from guards.paging import Pages
from live.channels import keep_channel
from live.streams import open_stream


class EventTypeField(serializers.CharField):
    def to_internal_value(self, data: Any) -> str:
        if (name := super().to_internal_value(data)) not in event_types():
            raise serializers.ValidationError(f"The types are {', '.join(event_types())}.")
        return name


class FeedQuerySerializer(serializers.Serializer[Any]):
    after = serializers.IntegerField(
        min_value=0, max_value=limits.MAX_ID, default=0, help_text="The last id that you have handled."
    )
    limit = serializers.IntegerField(min_value=1, default=Pages.page_size)
    type = serializers.ListField(child=EventTypeField(), required=False, help_text="Only these types.")
    player = serializers.CharField(required=False, help_text="Only this player's.")


class FeedPageSerializer(serializers.Serializer[Any]):
    results = EventSerializer(many=True)
    next = serializers.URLField(allow_null=True)
    after = serializers.IntegerField(help_text="Where to resume, also when the page is empty.")


class Events(GameEndpoint):
    readers = Who.SUPPORT_OR_SERVER
    needs_players_scope = reads_player_itself = True

    @extend_schema(operation_id="events_list", parameters=[FeedQuerySerializer], responses=FeedPageSerializer)
    def get(self, request: Request, game: str) -> Response:
        """What happened in the game, oldest first. Resume from any id, and nothing is skipped or doubled."""
        query = FeedQuerySerializer(data=request.query_params)
        query.is_valid(raise_exception=True)
        asked, filters = query.validated_data, dict[str, Any]()
        if asked.get("type"):
            filters["type__in"] = asked["type"]
        if "player" in asked:
            filters["wallet__user"] = find_player(asked["player"], active_only=False, game=self.game)
        limit = min(asked["limit"], Pages.max_page_size)
        events, after, more = read_feed(self.game.pk, asked["after"], limit, **filters)
        next_page = replace_query_param(request.build_absolute_uri(), "after", after) if more else None
        return Response({"results": events_json(self.game, events), "next": next_page, "after": after})


class PlayerStream(GameEndpoint):
    private_to_player = True

    @extend_schema(operation_id="events_stream", responses={(200, "text/event-stream"): OpenApiTypes.OBJECT})
    def get(self, request: Request, game: str) -> HttpResponse:
        """Server-sent events: the player's balances, then their own events. Send Last-Event-ID to resume."""
        keep_channel(channel := player_channel(self.wallet.pk))
        return open_stream(request, channel, lambda: "player", lambda _viewer: self._snapshot())

    def _snapshot(self) -> object:
        return {"balances": balances_of(Wallet.objects.select_related("game").get(pk=self.wallet.pk))}
