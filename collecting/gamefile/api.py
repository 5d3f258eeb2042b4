"""REST routes for a game's archive, for what an import or a bulk edit changed, and for undoing it."""

from django.http import StreamingHttpResponse
from django.shortcuts import get_object_or_404
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from collecting.api.base import GameEndpoint, Who
from collecting.gamefile import serializers
from collecting.gamefile.history import Consent, Kept, with_undo_state
from collecting.gamefile.pages import archive_response
from collecting.gamefile.undoing import undo
from collecting.jobs.api import LongWork
from collecting.models import Change, ChangeDiff


class Archive(GameEndpoint):
    readers = Who.DESIGNER

    @extend_schema(responses={(200, "application/zip"): OpenApiTypes.BINARY})
    def get(self, request: Request, game: str) -> StreamingHttpResponse:
        """The whole game as a zip: its game file, and its pictures as files."""
        return archive_response(self.game)


class ChangeEndpoint(GameEndpoint):
    readers = writers = Who.DESIGNER

    def logged(self, pk: int) -> Change:
        return get_object_or_404(with_undo_state(self.game.changes_seen_by(self.user)), pk=pk)


class OneChange(ChangeEndpoint):
    serializer_class = serializers.DetailedChangeSerializer

    def get(self, request: Request, game: str, change: int) -> Response:
        """One entry of the log, with each earlier and later value if it is an import or a bulk edit."""
        entry = serializers.LoggedChangeSerializer(self.logged(change)).data
        stored = ChangeDiff.objects.filter(change=change).first()
        return Response({**entry, "diff": stored and Kept.of(stored).diff.to_json()})


class Undo(LongWork, ChangeEndpoint):
    takes_dry_run = True

    @extend_schema(request=serializers.UndoRequestSerializer, responses={200: serializers.UndoneSerializer})
    def post(self, request: Request, game: str, change: int) -> Response:
        """Takes back an import or a bulk edit. What has been edited since stays."""
        entry, asked = self.logged(change), self.valid(serializers.UndoRequestSerializer)
        consent = Consent(asked["revision"], asked.get("accept"))
        return Response(undo(entry, self.user, asked["dry_run"], consent).to_json())
