"""The base of every route under /api/v1/games/{game}/."""

from contextlib import AbstractContextManager, ExitStack, nullcontext
from enum import Enum, auto
from functools import cached_property
from typing import Any, cast

from django.contrib.auth.models import AnonymousUser
from django.http import HttpRequest
from django.http.response import HttpResponseBase
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from drf_spectacular.extensions import OpenApiAuthenticationExtension
from drf_spectacular.utils import OpenApiParameter
from rest_framework.authentication import BaseAuthentication, SessionAuthentication
from rest_framework.permissions import SAFE_METHODS, AllowAny
from rest_framework.request import Request

from accounts.authentication import BearerAuthentication, bearer_secret
from accounts.models import User
from accounts.players import find_player
from collecting.access import find_game, readers_wallet
from collecting.api.vouching import vouched_player
from collecting.editing.transactions import game_transaction
from collecting.ledger import wallet_of
from collecting.models import Game, ServerKey, Wallet
from collecting.models.games import Role
from collecting.models.visibility import previewing
from collecting.suspensions import refuse_suspended, refuse_suspended_member
from guards.endpoints import Endpoint
from guards.refusals import Forbidden, Invalid, NotFound, Unauthenticated

PLAYER_PARAMETER = OpenApiParameter(
    "player", description="Whose it is. Owner, support and server read so; the players scope also writes."
)


class NeedsPlayersScope(Forbidden):
    default_detail = gettext_lazy("A server can do that only with a key that has the scope “players”.")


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


def act_as_player(request: Request, game: Game) -> bool:
    """Make ?player=NAME the request's user, if the caller is a key that may act for the game's players."""
    key, names = request.auth, set(request.query_params.getlist("player"))
    if not (isinstance(key, ServerKey) and key.game_id == game.pk and key.acts_for_players and names):
        return False
    if len(names) > 1:
        raise Invalid(_("Name one player."), "player")
    request.user = vouched_player(game, names.pop())
    return True


class Who(Enum):
    """Who may call a route. The owner is admitted wherever a role is."""

    ANYONE = auto()  # who can see the game
    PLAYER = auto()  # and, to read with ?player=NAME, support and the game's server
    PLAYER_OR_SERVER = auto()
    OWNER_OR_SERVER = auto()
    OWNER = auto()
    DESIGNER = auto()
    SUPPORT = auto()
    SUPPORT_OR_SERVER = auto()
    MEMBER = auto()
    PLAYERS_KEY = auto()  # a server key with the players scope, and no account at all


ROLES: dict[Who, tuple[Role, ...]] = {
    Who.OWNER: (),
    Who.OWNER_OR_SERVER: (),
    Who.DESIGNER: (Role.DESIGNER,),
    Who.SUPPORT: (Role.SUPPORT,),
    Who.SUPPORT_OR_SERVER: (Role.SUPPORT,),
    Who.MEMBER: (Role.DESIGNER, Role.SUPPORT),
}
SERVERS = (Who.PLAYER_OR_SERVER, Who.OWNER_OR_SERVER, Who.SUPPORT_OR_SERVER, Who.PLAYERS_KEY)
PLAYERS = (Who.PLAYER, Who.PLAYER_OR_SERVER)


class GameEndpoint(Endpoint):
    """A REST view of one game, which says who may call it. A `player` parameter is honoured or refused."""

    authentication_classes = (ServerKeyAuthentication, BearerAuthentication, SessionAuthentication)
    permission_classes = (AllowAny,)  # check_permissions decides, from these three:
    readers = Who.PLAYER
    writers = Who.PLAYER
    deleters: Who | None = None  # where they are not the writers

    # Set on a route whose own code reads `player`: from the query in a read, from the body in a write.
    reads_player_itself = False
    # Set on a player's route that nobody else may read, such as one that shows a hand of cards.
    private_to_player = False

    # Set where a server key that `Who` admits must also have the players scope.
    needs_players_scope = False

    # Set on a public route that shows members what is unreleased. A designer's or an owner's always does.
    previews = False

    game: Game
    # Whether a server key is acting as ?player=NAME, who is then `self.user`.
    is_acting = False

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        with ExitStack() as self._until_answered:
            return super().dispatch(request, *args, **kwargs)

    def check_permissions(self, request: Request) -> None:
        game = find_game(self.kwargs["game"], request.user)
        key = self.server_key
        if game is None or not (game.is_visible_to(request.user) or (key and key.game_id == game.pk)):
            raise NotFound
        self.game = game
        self.is_acting = self._needs_the_player_in_person and act_as_player(request, game)
        if self._who is not Who.ANYONE and not self.is_acting:
            self._admit(self._who)
        if self._who in (Who.DESIGNER, Who.OWNER, Who.MEMBER) or (
            self.previews and game.has_unreleased and game.role_of(request.user)
        ):
            self._until_answered.enter_context(previewing())
        self._check_player_parameter()
        if not self._is_read:
            (refuse_suspended_member if self._who in ROLES else refuse_suspended)(game, request.user)

    @property
    def _is_read(self) -> bool:
        return self.request.method in SAFE_METHODS

    @property
    def _who(self) -> Who:
        return self._who_may(self.request.method or "")

    def _who_may(self, method: str) -> Who:
        if method in SAFE_METHODS:
            return self.readers
        return self.deleters if self.deleters and method == "DELETE" else self.writers

    def shared_parameters(self, method: str) -> list[OpenApiParameter]:
        """List ?player= for the OpenAPI document, on every route of a player's."""
        return [PLAYER_PARAMETER] if self._who_may(method) in PLAYERS else []

    @property
    def _needs_the_player_in_person(self) -> bool:
        """Say whether the route answers to its caller alone, unlike the reads that take ?player=NAME."""
        if self._who is Who.ANYONE:
            return not self.reads_player_itself
        return self._who in PLAYERS and (self.private_to_player or not self._is_read)

    def _admit(self, who: Who) -> None:
        if key := self.server_key:
            self._admit_key(key, who)
        elif not self.request.user.is_authenticated:
            raise Unauthenticated
        elif who is Who.PLAYERS_KEY:
            raise NeedsPlayersScope
        elif who in ROLES and not self.game.allows(self.request.user, *ROLES[who]):
            roles = ", ".join(str(role.label) for role in (Role.OWNER, *ROLES[who]))
            raise Forbidden(_("That needs one of these roles in the game: %s.") % roles)

    def _admit_key(self, key: ServerKey, who: Who) -> None:
        if key.game_id != self.game.pk:
            raise Forbidden(_("That server key belongs to another game."))
        if who is Who.PLAYER:
            if self._is_read and "player" in self.request.query_params:
                return
            if key.acts_for_players:
                raise Invalid(_("Say whose, with ?player=NAME."), "player")
            raise NeedsPlayersScope
        if who not in SERVERS:
            raise Forbidden(_("A server key cannot do that."))
        if (who is Who.PLAYERS_KEY or self.needs_players_scope) and not key.acts_for_players:
            raise NeedsPlayersScope

    def _check_player_parameter(self) -> None:
        """Refuse a `player` or an `owner` that the route would otherwise ignore."""
        query = self.request.query_params
        body = {} if self._is_read or not isinstance(self.request.data, dict) else self.request.data
        if "owner" in query or body.get("owner") not in (None, self._owner_name(body)):
            raise Invalid(_("This route takes no owner. To change a game's owner, use handover/."), "owner")
        names = [*query.getlist("player"), *([] if body.get("player") is None else [body["player"]])]
        if not names:
            return
        if (
            not all(name and isinstance(name, str) for name in names)
            or len(set(map(str.casefold, names))) > 1
        ):
            raise Invalid(_("Name one player."), "player")
        if self.is_acting or (self.reads_player_itself and (self._is_read or "player" in body)):
            return
        if self._who not in PLAYERS:
            raise Invalid(_("This route takes no player."), "player")
        if self._is_caller(names[0]):
            return
        if self.request.method == "POST" or self.private_to_player:
            raise Forbidden(_("Only the player can do that, with a token of their own."))
        if not (self._is_read and self.sees_every_player):
            raise NotFound

    def _owner_name(self, body: dict[str, Any]) -> str | None:
        """Return the name that a client may send back as it read it, fetched only if one was sent."""
        return self.game.owner.username if "owner" in body else None

    def _is_caller(self, name: str) -> bool:
        return name.casefold() == self.request.user.get_username().casefold()

    @property
    def server_key(self) -> ServerKey | None:
        return self.request.auth if isinstance(self.request.auth, ServerKey) else None

    @property
    def user(self) -> User:
        """Return the signed-in caller, where `Who` admits no other."""
        return cast(User, self.request.user)

    @cached_property
    def sees_every_player(self) -> bool:
        """Say whether the caller is the owner, its support, or its server when not acting as a player."""
        if key := self.server_key:
            return key.game_id == self.game.pk and not self.is_acting
        return self.game.allows(self.request.user, Role.SUPPORT)

    @cached_property
    def wallet(self) -> Wallet:
        """Return the wallet that the request is about: that of ?player=NAME, or else the caller's."""
        name = self.request.query_params.get("player")
        if not name and self.server_key:
            raise Invalid(_("Say whose, with ?player=NAME."), "player")
        if not name or self.is_acting or self._is_caller(name):
            return (readers_wallet if self._is_read else wallet_of)(self.game, self.user)
        if not self.sees_every_player:
            raise NotFound
        return wallet_of(self.game, find_player(name, game=self.game), entering=False)

    def wallet_in_question(self) -> Wallet:
        """Return `wallet`."""
        return self.wallet

    def keyed_transaction(self) -> AbstractContextManager[None]:
        return game_transaction(self.game) if self._who is Who.DESIGNER else nullcontext()

    def caller(self) -> str | None:
        return f"server:{self.server_key.game_id}" if self.server_key else super().caller()

    def get_serializer_context(self) -> dict[str, Any]:
        return {**super().get_serializer_context(), "game": getattr(self, "game", None)}
