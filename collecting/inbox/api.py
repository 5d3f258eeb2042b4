"""REST routes for a player's inbox and a game's announcements."""

from typing import Any

from django.db.models import QuerySet
from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import mixins, serializers
from rest_framework.request import Request
from rest_framework.response import Response

from collecting.api.base import PLAYER_PARAMETER, GameEndpoint, Who
from collecting.inbox import announcing, reading
from collecting.inbox.counts import inbox_channel, unread
from collecting.inbox.models import MAX_TEXT, MAX_TITLE, Notice
from collecting.journal.serializers import GoodsField
from guards import limits
from live.channels import keep_channel
from live.frames import SNAPSHOT, Frame
from live.streams import StreamResponse, Subscription, Watcher


class NoticeSerializer(serializers.Serializer[Any]):
    id = serializers.IntegerField()
    kind = serializers.CharField(help_text="announcement, a kind of the journal's, or a feature's own.")
    title = serializers.CharField()
    text = serializers.CharField(allow_blank=True)
    goods = GoodsField(help_text="What came or went with it, with signed numbers.")
    link = serializers.CharField(allow_blank=True, help_text="A path on this site.")
    at = serializers.DateTimeField()
    read = serializers.BooleanField()


class UnreadSerializer(serializers.Serializer[Any]):
    unread = serializers.IntegerField(read_only=True)
    up_to = serializers.IntegerField(
        min_value=0, max_value=limits.MAX_ID, required=False, write_only=True, help_text="Without it, all."
    )


class AnnouncementSerializer(serializers.Serializer[Any]):
    id = serializers.IntegerField(read_only=True)
    title = serializers.CharField(max_length=MAX_TITLE)
    text = serializers.CharField(max_length=MAX_TEXT, required=False, allow_blank=True)
    at = serializers.DateTimeField(read_only=True)


class Inbox(GameEndpoint):
    serializer_class = NoticeSerializer
    queryset = Notice.objects.none()

    @extend_schema(parameters=[PLAYER_PARAMETER], responses=NoticeSerializer(many=True))
    def get(self, request: Request, game: str) -> Response:
        """What arrived for the player and why, and the game's announcements, newest first."""
        notices = reading.describe(self.wallet, self.paginate_queryset(reading.inbox_of(self.wallet)) or [])
        return self.get_paginated_response(NoticeSerializer(notices, many=True).data)


class Unread(GameEndpoint):
    serializer_class = UnreadSerializer

    @extend_schema(parameters=[PLAYER_PARAMETER])
    def get(self, request: Request, game: str) -> Response:
        """Count the player's unread notices."""
        return Response({"unread": unread(self.wallet).count()})


class MarkRead(GameEndpoint):
    serializer_class = UnreadSerializer

    def post(self, request: Request, game: str) -> Response:
        """Mark notices as read, up to the id of the newest that the player has seen."""
        reading.mark_read(self.wallet, **self.valid(UnreadSerializer))
        return Response({"unread": unread(self.wallet).count()})


class InboxStream(GameEndpoint):
    private_to_player = True

    @extend_schema(operation_id="inbox_stream", responses={(200, "text/event-stream"): OpenApiTypes.OBJECT})
    def get(self, request: Request, game: str) -> HttpResponse:
        """Server-sent events: a `snapshot` with the unread count, then `changed` when it may have moved."""
        number = keep_channel(channel := inbox_channel(self.wallet))
        # Never resumed, because an announcement is pushed only to those who are there.
        snapshot = Frame(SNAPSHOT, {"unread": unread(self.wallet).count()}, number)
        subscription = Subscription(channel, "player", number, {"player"}, Watcher.of(request))
        return StreamResponse([snapshot], subscription)


class Announcements(mixins.ListModelMixin, GameEndpoint):
    readers = writers = Who.SUPPORT_OR_SERVER
    serializer_class = AnnouncementSerializer
    queryset = Notice.objects.none()

    def get_queryset(self) -> QuerySet[Notice]:
        return announcing.announcements_of(self.game)

    def get(self, request: Request, game: str) -> Response:
        """List the game's announcements, newest first."""
        return self.list(request)

    @extend_schema(responses={201: AnnouncementSerializer})
    def post(self, request: Request, game: str) -> Response:
        """Put an announcement in every player's inbox."""
        by = None if self.server_key else self.user
        notice = announcing.announce(self.game, by, **self.valid(AnnouncementSerializer))
        return Response(AnnouncementSerializer(notice).data, 201)


class OneAnnouncement(GameEndpoint):
    writers = Who.SUPPORT_OR_SERVER
    serializer_class = AnnouncementSerializer

    def delete(self, request: Request, game: str, announcement: int) -> Response:
        """Take an announcement out of every inbox."""
        notice = get_object_or_404(announcing.announcements_of(self.game), pk=announcement)
        announcing.withdraw(notice, None if self.server_key else self.user)
        return Response(status=204)
