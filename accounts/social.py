"""Signing in with Discord, Google, Steam or an OpenID Connect provider, through django-allauth."""

import logging
import re
from collections.abc import Callable
from functools import wraps
from typing import Any
from urllib.parse import urlsplit

import requests
from allauth.account import urls as account_urls
from allauth.socialaccount import urls as social_urls
from allauth.socialaccount.adapter import DefaultSocialAccountAdapter
from csp.decorators import csp_update
from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.urls import URLPattern, URLResolver, include, path
from django.utils.translation import gettext as _

from guards.refusals import Busy, Invalid

View = Callable[..., HttpResponse]
STEAM_ID = re.compile(r"https://steamcommunity\.com/openid/id/\d+")
OPENID_2 = "http://specs.openid.net/auth/2.0"
log = logging.getLogger(__name__)


class Adapter(DefaultSocialAccountAdapter):
    def list_providers(self, request: HttpRequest) -> list[Any]:
        """List the providers that the operator switched on. Plain OpenID is installed only for Steam."""
        chosen = settings.SOCIALACCOUNT_PROVIDERS
        return [each for each in super().list_providers(request) if each.id in chosen] if chosen else []


def allauth_pages() -> list[URLPattern | URLResolver]:
    """Return allauth's routes, with those of the providers that are on.

    `allauth.urls` would add plain OpenID's, which sign in with, and so fetch, any address that is typed in.
    """
    pages: list[Any] = list(account_urls.urlpatterns)
    if not (providers := settings.SOCIALACCOUNT_PROVIDERS):
        return pages
    pages.append(path("3rdparty/", include(social_urls)))
    pages += [path("", include(f"allauth.socialaccount.providers.{name}.urls")) for name in providers]
    return [_leading_off_site(page) for page in pages]


def _leading_off_site(page: Any) -> Any:
    """Let a page's forms lead to a provider. A browser holds each redirect after a form to `form-action`."""
    if isinstance(page, URLResolver):
        return path(str(page.pattern), include([_leading_off_site(inner) for inner in page.url_patterns]))
    if not (page.name or "").endswith(("_login", "_callback", "account_signup", "_connections")):
        return page
    view = _only_from_steam(page.callback) if page.name == "steam_callback" else page.callback
    # A provider may pass the browser on to others, so no list of hosts would be whole.
    apps = settings.SOCIALACCOUNT_PROVIDERS.get("openid_connect", {}).get("APPS", [])
    own = ["://".join(urlsplit(app["settings"]["server_url"])[:2]) for app in apps]
    view = csp_update({"form-action": ["https:", *own]})(_patient(view))
    return URLPattern(page.pattern, view, page.default_args, page.name)


def _patient(view: View) -> View:
    """Answer 503 when a provider cannot be reached."""

    @wraps(view)
    def page(request: HttpRequest, **route: Any) -> HttpResponse:
        try:
            return view(request, **route)
        except requests.RequestException as error:
            log.warning(
                "A sign-in provider did not answer: %s", type(error).__name__
            )  # its text may hold a key
            raise Busy(
                _("The sign-in provider did not answer. Try again, or sign in another way.")
            ) from error

    return page


def _only_from_steam(view: View) -> View:
    """Refuse an answer that names any but a Steam account, since the OpenID library fetches that address."""

    @wraps(view)
    def callback(request: HttpRequest) -> HttpResponse:
        asked = request.GET
        is_steams = asked.get("openid.ns") == OPENID_2 and STEAM_ID.fullmatch(
            asked.get("openid.claimed_id", "")
        )
        if request.method != "GET" or not (is_steams or asked.get("openid.mode") == "cancel"):
            raise Invalid(_("That is not an answer from Steam."))
        return view(request)

    return callback
