"""The base of every route of one table. Unlike a game's other routes, these are open to invited guests."""

from functools import cached_property
from typing import Any

from django.contrib.auth.models import AnonymousUser
from django.utils.translation import gettext as _
from drf_spectacular.extensions import OpenApiAuthenticationExtension
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework.authentication import SessionAuthentication
from rest_framework.permissions import SAFE_METHODS, AllowAny
from rest_framework.request import Request

from accounts.authentication import BearerAuthentication
from collecting.access import find_game
from collecting.api.base import PLAYER_PARAMETER, ServerKeyAuthentication, act_as_player
from collecting.models import ServerKey
from collecting.suspensions import refuse_suspended
from guards.endpoints import Endpoint
from guards.refusals import Forbidden, Unauthenticated
from tabletop.models import Seat, Table
from tabletop.seating import GUEST_KEY, Visitor, find_table, sit_down

INVITE = OpenApiParameter("invite", description="From the table's link. Not needed once seated.")


class GuestAuthentication(SessionAuthentication):
    def authenticate(self, request: Request) -> Any:
        scheme, _space, key = request.META.get("HTTP_AUTHORIZATION", "").partition(" ")
        if scheme.lower() != "guest" and (key := request.session.get(GUEST_KEY, "")):
            self.enforce_csrf(request)
        return (AnonymousUser(), key) if key else None


class GuestScheme(OpenApiAuthenticationExtension):
    target_class = GuestAuthentication
    name = "guestKey"

    def get_security_definition(self, auto_schema: Any) -> dict[str, str]:
        about = "`Guest KEY`, with the key that sitting down at a table gave."
        return {"type": "apiKey", "in": "header", "name": "Authorization", "description": about}


@extend_schema(parameters=[INVITE, PLAYER_PARAMETER], tags=["tables"])
class TableEndpoint(Endpoint):
    authentication_classes = (
        ServerKeyAuthentication,
        BearerAuthentication,
        SessionAuthentication,
        GuestAuthentication,
    )
    permission_classes = (AllowAny,)

    table: Table
    seat_held: Seat | None

    @cached_property
    def visitor(self) -> Visitor:
        key = self.request.auth if isinstance(self.request.auth, str) else ""
        return Visitor(self.request.user, key, self.request.query_params.get("invite", ""))

    def check_permissions(self, request: Request) -> None:
        if isinstance(request.auth, ServerKey):
            game = find_game(self.kwargs["game"])
            if not (game and act_as_player(request, game)):
                raise Forbidden(_("At a table, a server key needs the scope “players”, and ?player=NAME."))
        self.table, self.seat_held = find_table(self.kwargs["game"], self.kwargs["table"], self.visitor)
        if request.method not in SAFE_METHODS:
            refuse_suspended(self.table.game, request.user)

    @property
    def seat(self) -> Seat:
        """Return the caller's seat. An account without one is seated by its first move."""
        if self.seat_held is None:
            if not self.request.user.is_authenticated:
                raise Unauthenticated(_("Sign in, or sit down as a guest first."))
            self.seat_held = sit_down(self.table, self.visitor)
        return self.seat_held

    def caller(self) -> str | None:
        return f"guest:{self.visitor.guest}" if self.visitor.guest else super().caller()
