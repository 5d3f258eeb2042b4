"""The base of every route under /api/v1/games/{game}/."""

from enum import Enum, auto
from functools import cached_property
from typing import Any, cast

from django.contrib.auth.models import AnonymousUser
from django.utils.translation import gettext as _
from drf_spectacular.extensions import OpenApiAuthenticationExtension
from drf_spectacular.utils import OpenApiParameter
from rest_framework.authentication import BaseAuthentication, SessionAuthentication
from rest_framework.permissions import SAFE_METHODS, AllowAny
from rest_framework.request import Request

from accounts.authentication import BearerAuthentication, bearer_secret
from accounts.models import User
from accounts.players import find_player
from collecting.access import find_game
from collecting.ledger import wallet_of
from collecting.models import Game, ServerKey, Wallet
from guards.endpoints import Endpoint
from guards.refusals import Forbidden, Invalid, NotFound, Unauthenticated

PLAYER_PARAMETER = OpenApiParameter("player", description="Whose to read; for the owner or a server key.")


class ServerKeyAuthentication(BaseAuthentication):
    def authenticate(self, request: Request) -> tuple[AnonymousUser, ServerKey] | None:
        secret = bearer_secret(request)
        if not secret or not secret.startswith(ServerKey.PREFIX):
            return None
        if key := ServerKey.objects.filter(digest=ServerKey.digest_of(secret)).first():
            return AnonymousUser(), key
        raise Unauthenticated(_("That server key is unknown or was revoked."))


class ServerKeyScheme(OpenApiAuthenticationExtension):
    target_class = ServerKeyAuthentication
    name = "serverKey"

    def get_security_definition(self, auto_schema: Any) -> dict[str, str]:
        return {"type": "http", "scheme": "bearer", "description": "A key for one game's own server."}


class Who(Enum):
    ANYONE = auto()  # who can see the game
    PLAYER = auto()
    PLAYER_OR_SERVER = auto()  # use `wallet_in_question`
    OWNER_OR_SERVER = auto()
    OWNER = auto()


class GameEndpoint(Endpoint):
    authentication_classes = (ServerKeyAuthentication, BearerAuthentication, SessionAuthentication)
    permission_classes = (AllowAny,)  # check_permissions decides, from these two:
    readers = Who.PLAYER
    writers = Who.PLAYER

    game: Game

    def check_permissions(self, request: Request) -> None:
        game = find_game(self.kwargs["game"])
        key = self.server_key
        if game is None or not (game.is_visible_to(request.user) or (key and key.game_id == game.pk)):
            raise NotFound
        self.game = game
        who = self.readers if request.method in SAFE_METHODS else self.writers
        if who is Who.ANYONE:
            return
        if key:
            if key.game_id != game.pk:
                raise Forbidden(_("That server key belongs to another game."))
            if who in (Who.PLAYER, Who.OWNER):
                raise Forbidden(_("A server key cannot do that."))
        elif not request.user.is_authenticated:
            raise Unauthenticated
        elif who in (Who.OWNER, Who.OWNER_OR_SERVER) and not game.is_run_by(request.user):
            raise Forbidden(_("Only the game's creator may do that."))

    @property
    def server_key(self) -> ServerKey | None:
        return self.request.auth if isinstance(self.request.auth, ServerKey) else None

    @property
    def user(self) -> User:
        """The signed-in caller, where `Who` admits no other."""
        return cast(User, self.request.user)

    @cached_property
    def wallet(self) -> Wallet:
        return wallet_of(self.game, self.user)

    def wallet_in_question(self) -> Wallet:
        """The caller's own, or for the owner and the game's server that of ?player=NAME."""
        name = self.request.query_params.get("player")
        if not name and self.server_key:
            raise Invalid(_("Say whose, with ?player=NAME."), "player")
        if not name or name.casefold() == self.request.user.get_username().casefold():
            return self.wallet
        if not (self.server_key or self.game.is_run_by(self.request.user)):
            raise NotFound
        return wallet_of(self.game, find_player(name))

    def caller(self) -> str | None:
        return f"server:{self.server_key.game_id}" if self.server_key else super().caller()

    def get_serializer_context(self) -> dict[str, Any]:
        return {**super().get_serializer_context(), "game": getattr(self, "game", None)}
