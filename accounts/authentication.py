"""Turns a bearer token into its user, and holds the token to its scope."""

from contextlib import suppress
from datetime import timedelta
from typing import Any

from django.apps import apps
from django.db import DatabaseError
from django.db.models import F
from django.utils import timezone
from django.utils.translation import gettext as _
from drf_spectacular.extensions import OpenApiAuthenticationExtension
from rest_framework.authentication import BaseAuthentication
from rest_framework.permissions import SAFE_METHODS
from rest_framework.request import Request

from accounts.confinement import is_within_game
from accounts.models import Scope, Token, User
from guards.refusals import Forbidden, Unauthenticated

LAST_USE_PRECISION = timedelta(minutes=5)  # so that few requests have to write it
TOKENS = Token.objects.filter(user__is_active=True).select_related("user").annotate(game_slug=F("game__slug"))


class TokenExpired(Unauthenticated):
    code = "token_expired"


def bearer_secret(request: Request) -> str | None:
    """Return what follows "Bearer" in the Authorization header, if that is its scheme."""
    scheme, _space, secret = request.META.get("HTTP_AUTHORIZATION", "").partition(" ")
    return str(secret.strip()) if scheme.lower() == "bearer" else None


class BearerAuthentication(BaseAuthentication):
    def authenticate(self, request: Request) -> tuple[User, Token] | None:
        if (secret := bearer_secret(request)) is None:
            return None
        digest = Token.digest_of(secret)
        token = next(iter(TOKENS.filter(digest=digest)), None)
        if token is None:
            if apps.get_model("collecting.ServerKey").objects.filter(digest=digest).exists():
                raise Forbidden(_("A server key cannot do that. This route needs a token of an account."))
            raise Unauthenticated(_("That token is unknown or was revoked."))
        if token.has_expired:
            raise TokenExpired(_("That token has expired."))
        if token.scope == Scope.READ and request.method not in SAFE_METHODS:
            raise Forbidden(_("That token can only read."))
        if token.game_id or token.user.is_server_owned:
            if not (token.game_id and is_within_game(request.path_info, token.game_slug)):
                raise Forbidden(_("That token is for playing one game, and this route is not that game's."))
            token.user.confine(token.game_id, vouched_for=token.server_key_id is not None)
        _note_use(token)
        return token.user, token


def _note_use(token: Token) -> None:
    """Store when a personal token was last used. A database that only reads must still answer reads."""
    now = timezone.now()
    if not token.server_key_id and (not token.last_used_at or now - token.last_used_at > LAST_USE_PRECISION):
        with suppress(DatabaseError):
            Token.objects.filter(pk=token.pk).update(last_used_at=now)


class BearerScheme(OpenApiAuthenticationExtension):
    target_class = BearerAuthentication
    name = "token"

    def get_security_definition(self, auto_schema: Any) -> dict[str, str]:
        return {"type": "http", "scheme": "bearer", "description": "A player's API token."}
