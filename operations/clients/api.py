"""The REST routes by which a game's server makes its players and signs them in."""

from typing import cast

from django.conf import settings
from django.http import FileResponse
from django.urls import reverse
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from collecting.api.base import GameEndpoint, Who
from collecting.editing import editing
from collecting.journal.currencies import balances_of
from collecting.models import ServerKey
from operations.account.exporting import download_for
from operations.clients import players, serializers
from operations.clients.links import Purpose, issue_link
from operations.clients.models import PlayerLink
from operations.clients.origins import origins_of, set_origins
from operations.clients.serializers import OriginListSerializer, OwnPlayerSerializer
from operations.desk import api as desk


class Players(desk.Players):
    writers = Who.PLAYERS_KEY

    @extend_schema(
        request=OwnPlayerSerializer, responses={200: OwnPlayerSerializer, 201: OwnPlayerSerializer}
    )
    def post(self, request: Request, game: str) -> Response:
        """Make a player who exists in this game alone, or find the one with this `external_id`."""
        asked = self.valid(OwnPlayerSerializer)
        wallet, new = players.make_player(self.game, **asked)
        player = {
            "player": wallet.user.username,
            "external_id": asked["external_id"],
            "display_name": wallet.user.shown_name,
            "balances": balances_of(wallet),
            "linked": not wallet.user.is_server_owned,
        }
        return Response(player, 201 if new else 200)


class OnePlayer(desk.OnePlayer):
    writers = Who.PLAYERS_KEY

    def delete(self, request: Request, game: str, name: str) -> Response:
        """Erase a server-owned player, for good. Of a linked one, only your id and name for them go."""
        players.erase_player(self.game, name)
        return Response(status=204)


class KeyEndpoint(GameEndpoint):
    readers = writers = Who.PLAYERS_KEY

    @property
    def key(self) -> ServerKey:
        key = cast(ServerKey, self.server_key)
        key.game = self.game
        return key


class PlayerData(KeyEndpoint):
    @extend_schema(responses={200: OpenApiTypes.OBJECT})
    def get(self, request: Request, game: str, name: str) -> FileResponse:
        """Download everything that the site holds about a server-owned player."""
        return download_for(players.own_player(self.game, name))


class PlayerTokens(KeyEndpoint):
    serializer_class = serializers.PlayerTokenSerializer
    secret_fields = ("token",)

    @extend_schema(responses={201: serializers.PlayerTokenSerializer})
    def post(self, request: Request, game: str, name: str) -> Response:
        """Make a short-lived token that is good for this game's player routes and nothing else."""
        token, secret = players.issue_player_token(self.key, name, **self.valid(self.serializer_class))
        return Response({"token": secret, "expires_at": token.expires_at}, 201)


class LinkEndpoint(KeyEndpoint):
    secret_fields = ("url",)

    def created(self, link: PlayerLink, path: str) -> Response:
        url = settings.SITE_URL + path if settings.SITE_URL else self.request.build_absolute_uri(path)
        return Response({"url": url, "expires_at": link.expires_at}, 201)


class SignInLinks(LinkEndpoint):
    serializer_class = serializers.SignInLinkSerializer

    @extend_schema(responses={201: serializers.SignInLinkSerializer})
    def post(self, request: Request, game: str, name: str) -> Response:
        """Make a link that signs a server-owned player into this game's pages, once."""
        link, secret = issue_link(self.key, name, Purpose.SIGN_IN, **self.valid(self.serializer_class))
        return self.created(link, reverse("player-sign-in", args=[game, secret]))


class AccountLinks(LinkEndpoint):
    @extend_schema(request=None, responses={201: serializers.LinkSerializer})
    def post(self, request: Request, game: str, name: str) -> Response:
        """Make a link at which a server-owned player can agree to move to their site account."""
        link, secret = issue_link(self.key, name, Purpose.LINK_ACCOUNT)
        return self.created(link, reverse("link-player", args=[secret]))


class Origins(GameEndpoint):
    readers = writers = Who.DESIGNER
    serializer_class = OriginListSerializer

    def get(self, request: Request, game: str) -> Response:
        """List the web origins whose pages may call this game's routes."""
        return Response({"origins": origins_of(self.game)})

    def put(self, request: Request, game: str) -> Response:
        """Replace the allowed origins."""
        origins = self.valid(OriginListSerializer)["origins"]
        with editing(self.game, self.user) as edit:
            set_origins(edit, origins)
        return self.get(request, game)
