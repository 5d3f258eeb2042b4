"""The browser session that a sign-in link starts. Outside its game, it is a visitor's."""

from collections.abc import Callable
from datetime import timedelta
from functools import partial
from typing import cast

from django.contrib.auth import login
from django.contrib.auth.models import AnonymousUser
from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.functional import SimpleLazyObject

from accounts.confinement import is_within_game
from accounts.models import User
from collecting.models import ServerKey
from operations.clients.links import use_up
from operations.clients.models import PlayerLink

ISSUER = "server_key"  # in the session
LIFETIME = timedelta(hours=12)


def sign_in(request: HttpRequest, link: PlayerLink) -> None:
    """Use up the link, and replace the browser's session with one of the link's player."""
    use_up(link)
    request.session.flush()
    login(request, link.player)
    request.session[ISSUER] = link.server_key_id
    request.session.set_expiry(timezone.now() + LIFETIME)


class ServerOwnedSessionMiddleware:
    """Keeps a server-owned player signed in only within their game, and while their link's key lasts."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        request.user = cast(User, SimpleLazyObject(partial(_user_here, request, request.user)))
        return self.get_response(request)


def _user_here(request: HttpRequest, user: User | AnonymousUser) -> User | AnonymousUser:
    if not (user.is_authenticated and user.is_server_owned):
        return user
    keys = ServerKey.objects.filter(pk=request.session.get(ISSUER, 0), game=user.home_game_id)
    slug = keys.values_list("game__slug", flat=True).first()
    return user if slug and is_within_game(request.path_info, slug) else AnonymousUser()
