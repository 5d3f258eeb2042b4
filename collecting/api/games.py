"""REST routes for games themselves: settings, game files, server keys and the log."""

from contextlib import AbstractContextManager
from typing import Any, cast

from django.db.models import QuerySet
from django.utils.translation import gettext as _
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import mixins
from rest_framework.parsers import BaseParser
from rest_framework.permissions import AllowAny, IsAuthenticatedOrReadOnly
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.models import User
from collecting.access import games_visible_to
from collecting.api import serializers
from collecting.api.base import GameEndpoint, Who
from collecting.editing import editing
from collecting.editing.games import create_game, delete_game
from collecting.editing.server_keys import issue_server_key, revoke_server_key
from collecting.editing.transactions import game_transaction
from collecting.gamefile.exporting import export_game
from collecting.gamefile.history import Consent, with_undo_state
from collecting.gamefile.importing import upload_game
from collecting.gamefile.schema import json_schema
from collecting.gamefile.serializers import REVISION, GameImportSerializer, LoggedChangeSerializer
from collecting.jobs.api import LongWork
from collecting.jobs.starting import Body
from collecting.models import Change, Game, ServerKey
from guards import limits
from guards.endpoints import Endpoint
from guards.refusals import Invalid


def _require_own_name(request: Request, owner: object) -> None:
    if owner and str(owner).casefold() != request.user.get_username().casefold():
        raise Invalid(_("A game is made for whoever calls. It cannot be made for another account."), "owner")


class Games(mixins.ListModelMixin, Endpoint):
    permission_classes = (IsAuthenticatedOrReadOnly,)
    serializer_class = serializers.GameSerializer
    queryset = Game.objects.none()

    def get_queryset(self) -> QuerySet[Game]:
        games = games_visible_to(self.request.user).select_related("owner")
        owner = self.request.query_params.get("owner")
        return games.filter(owner__username__iexact=owner) if owner else games

    @extend_schema(parameters=[OpenApiParameter("owner", description="Only this account's games.")])
    def get(self, request: Request) -> Response:
        """Published games, and the caller's own."""
        return self.list(request)

    @extend_schema(responses={201: serializers.GameSerializer})
    def post(self, request: Request) -> Response:
        """Creates a game, with starter rarities and the Standard Pack."""
        game = serializers.GameSerializer(data=request.data).edited()
        _require_own_name(request, request.data.get("owner"))
        game.owner = request.user
        return Response(serializers.GameSerializer(create_game(game)).data, 201)


class OneGame(GameEndpoint):
    readers, writers, deleters = Who.ANYONE, Who.DESIGNER, Who.OWNER
    serializer_class = serializers.GameSerializer

    def get(self, request: Request, game: str) -> Response:
        """A game's settings."""
        return Response(serializers.GameSerializer(self.game).data)

    def patch(self, request: Request, game: str) -> Response:
        """Changes its settings, or publishes it."""
        with editing(self.game, self.user) as edit:
            self.game.refresh_from_db()
            edit.save(serializers.GameSerializer(self.game, data=request.data, partial=True).edited())
        return self.get(request, game)

    def delete(self, request: Request, game: str) -> Response:
        """Deletes the game for everyone."""
        delete_game(self.game, self.user)
        return Response(status=204)


class GameFile(GameEndpoint):
    readers = Who.DESIGNER

    @extend_schema(responses=OpenApiTypes.OBJECT)
    def get(self, request: Request, game: str) -> Response:
        """The whole game as a game file."""
        return Response(export_game(self.game))


class FileAsSent(BaseParser):
    media_type = "*/*"

    def parse(self, stream: Any, media_type: str | None = None, parser_context: Any = None) -> Any:
        # Latin-1 carries any bytes as text, which is what an idempotency key is checked against.
        return {"file": stream.read(limits.MAX_REQUEST_BYTES).decode("latin-1")}


class GameFiles(LongWork):
    parser_classes = (FileAsSent,)
    takes_dry_run = True

    def keyed_transaction(self) -> AbstractContextManager[None]:
        return game_transaction(None)

    def body_for_the_worker(self) -> Body:
        return Body("application/octet-stream", self._file())

    def _file(self) -> bytes:
        return str(self.request.data.get("file", "")).encode("latin-1")

    def is_dry_run(self) -> bool:
        return self.request.query_params.get("dry_run", "false").lower() not in ("false", "0")

    @extend_schema(
        request={
            "application/json": OpenApiTypes.OBJECT,
            "application/yaml": OpenApiTypes.STR,
            "application/zip": OpenApiTypes.BINARY,
        },
        responses={200: GameImportSerializer, 201: GameImportSerializer},
        parameters=[
            OpenApiParameter("dry_run", bool, description="Check and report, but save nothing."),
            OpenApiParameter("revision", description=REVISION),
        ],
    )
    def post(self, request: Request) -> Response:
        """Creates a game from the game file or archive in the body, or updates the caller's of that slug."""
        dry_run = self.is_dry_run()
        _require_own_name(request, request.query_params.get("owner"))
        result = upload_game(
            self._file(),
            cast(User, request.user),
            dry_run,
            Consent(request.query_params.get("revision", "")),
        )
        return Response(result.to_json(), 201 if result.created and not dry_run else 200)


class GameFileSchema(Endpoint):
    permission_classes = (AllowAny,)

    @extend_schema(responses=OpenApiTypes.OBJECT)
    def get(self, request: Request) -> Response:
        """The game file's JSON Schema."""
        return Response(json_schema())


class OwnServerKeys(GameEndpoint):
    readers = writers = Who.OWNER
    serializer_class = serializers.ServerKeySerializer
    queryset = ServerKey.objects.none()

    def get_queryset(self) -> QuerySet[ServerKey]:
        return self.game.server_keys.all()


class ServerKeys(mixins.ListModelMixin, OwnServerKeys):
    secret_fields = ("key",)

    def keyed_transaction(self) -> AbstractContextManager[None]:
        return game_transaction(self.game)

    def get(self, request: Request, game: str) -> Response:
        """The keys of the game's own servers."""
        return self.list(request)

    @extend_schema(responses={201: serializers.NewServerKeySerializer})
    def post(self, request: Request, game: str) -> Response:
        """Makes a server key."""
        key, secret = issue_server_key(self.game, self.user, **self.valid(serializers.ServerKeySerializer))
        return Response({**serializers.ServerKeySerializer(key).data, "key": secret}, 201)


class OneServerKey(OwnServerKeys):
    def delete(self, request: Request, **route: Any) -> Response:
        """Revokes a server key."""
        revoke_server_key(self.get_object(), self.user)
        return Response(status=204)


class Changes(mixins.ListModelMixin, GameEndpoint):
    readers = Who.MEMBER
    serializer_class = LoggedChangeSerializer
    queryset = Change.objects.none()

    def get_queryset(self) -> QuerySet[Change]:
        return with_undo_state(self.game.changes_seen_by(self.user))

    def get(self, request: Request, game: str) -> Response:
        """Who changed what, newest first."""
        return self.list(request)
