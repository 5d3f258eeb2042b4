"""Decides which web origins may call which routes. django-cors-headers writes the headers."""

import re
from collections.abc import Iterable
from typing import Any

from django.conf import settings
from django.http import HttpRequest
from django.utils.translation import gettext as _

from collecting.editing import Edit
from collecting.models import Game
from guards.refusals import Invalid
from operations.clients.models import Origin

MAX_ORIGINS = 50
ORIGIN = re.compile(r"[a-z][a-z0-9+.-]{0,30}://([a-z0-9_.-]{1,253}|\[[0-9a-f:]{2,45}\])(:\d{1,5})?")
USUAL_PORTS = {"http": ":80", "https": ":443"}
GAME_ROUTE = re.compile(r"/(?:api/v1|events)/games/([\w-]+)/")


def origins_of(game: Game) -> list[str]:
    return list(game.origins.order_by("id").values_list("origin", flat=True))


def set_origins(edit: Edit, origins: Iterable[str]) -> None:
    """Replace the game's origins, each written as a browser sends it."""
    game, wanted = edit.game, list(dict.fromkeys(map(_as_sent, origins)))
    if len(wanted) > MAX_ORIGINS:
        raise Invalid(_("A game may have %d origins.") % MAX_ORIGINS, "origins")
    if wanted != (before := origins_of(game)):
        game.origins.all().delete()
        Origin.objects.bulk_create(Origin(game=game, origin=origin) for origin in wanted)
        edit.note(_("Changed the allowed origins"), {"origins": [", ".join(before), ", ".join(wanted)]})


def _as_sent(text: str) -> str:
    origin = text.strip().lower().removesuffix("/")
    if not ORIGIN.fullmatch(origin):
        problem = _(
            "“%s” is not an origin. Write one like https://play.example, in ASCII, with no path or *."
        )
        raise Invalid(problem % text[:100], "origins")
    return origin.removesuffix(USUAL_PORTS.get(origin.partition(":")[0], ""))


def allows_origin(request: HttpRequest, **signal: Any) -> bool:
    """Say whether the request's origin may read the answer: the read is public, or the game lists it."""
    if "HTTP_ORIGIN" not in request.META or not re.match(settings.CORS_URLS_REGEX, request.path_info):
        return False
    if _is_public_read(request):
        return True
    route = GAME_ROUTE.match(request.path_info)
    return bool(
        route and Origin.objects.filter(game__slug=route[1], origin=request.headers["Origin"]).exists()
    )


def _is_public_read(request: HttpRequest) -> bool:
    """Say whether this is a read that names no caller, or a browser's question about one."""
    headers = request.headers
    if request.method == "OPTIONS":
        sends_token = "authorization" in headers.get("Access-Control-Request-Headers", "").lower()
        return headers.get("Access-Control-Request-Method") in ("GET", "HEAD") and not sends_token
    return request.method in ("GET", "HEAD") and not (headers.get("Authorization") or headers.get("Cookie"))
