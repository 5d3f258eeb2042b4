"""The REST route of Fetch pictures."""

from typing import Any

from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from collecting.api.base import GameEndpoint, Who
from collecting.pictures.fetching import start_fetch, stop_fetch
from collecting.pictures.models import PictureFetch
from collecting.pictures.tasks import fetch_pictures
from guards.background import enqueue
from guards.refusals import NotFound


class PictureFetchSerializer(serializers.ModelSerializer[Any]):
    class Meta:
        model = PictureFetch
        read_only_fields = ["status", "started_at", "total", "fetched", "failed", "failures"]
        fields = ["replace", "show_whole", *read_only_fields]


class FetchPictures(GameEndpoint):
    readers = writers = Who.DESIGNER
    serializer_class = PictureFetchSerializer

    def get(self, request: Request, game: str) -> Response:
        """Show the latest run's progress and failures."""
        if not (run := PictureFetch.objects.filter(game=self.game).first()):
            raise NotFound(_("This game has not fetched pictures yet."))
        return Response(PictureFetchSerializer(run).data)

    @extend_schema(responses={202: PictureFetchSerializer})
    def post(self, request: Request, game: str) -> Response:
        """Have the worker download each card's `art_address` and `back_art_address`."""
        asked = self.valid(PictureFetchSerializer)
        run = start_fetch(self.game, self.user, asked.get("replace", False), asked.get("show_whole", False))
        enqueue(fetch_pictures, run.pk)
        return Response(PictureFetchSerializer(run).data, 202)

    def delete(self, request: Request, game: str) -> Response:
        """Stop the run under way."""
        stop_fetch(self.game)
        return Response(status=204)
