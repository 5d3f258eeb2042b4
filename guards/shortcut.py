"""A REST request that carries a token goes straight to its view, past the middleware for browsers."""

from collections.abc import Callable
from typing import Any

from django.conf import settings
from django.core.exceptions import MiddlewareNotUsed
from django.http import HttpRequest
from django.middleware.locale import LocaleMiddleware
from django.urls import resolve

from guards.endpoints import Endpoint
from guards.problems import RefusalMiddleware

Handler = Callable[[HttpRequest], Any]

SKIPPED = {
    "csp.middleware.CSPMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "allauth.account.middleware.AccountMiddleware",
    "guards.problems.RefusalMiddleware",
    "guards.rates.RateMiddleware",
    "accounts.signed_out.SignedOutMiddleware",
    "guards.repeated_forms.RepeatedFormMiddleware",
}


class TokenShortcutMiddleware:
    def __init__(self, get_response: Handler) -> None:
        place = settings.MIDDLEWARE.index(f"{__name__}.TokenShortcutMiddleware")
        if not SKIPPED.issuperset(settings.MIDDLEWARE[place + 1 :]):
            raise MiddlewareNotUsed  # a site's own middleware expects every request
        self.long_way = get_response
        self.refusals = RefusalMiddleware(self.call_view)
        self.short_way: Handler = LocaleMiddleware(self.refusals) if settings.LANGUAGES[1:] else self.refusals

    def __call__(self, request: HttpRequest) -> Any:
        if request.path.startswith("/api/") and request.META.get("HTTP_AUTHORIZATION", "")[:7] == "Bearer ":
            match = resolve(request.path_info)
            if issubclass(getattr(match.func, "view_class", object), Endpoint):
                request.resolver_match = match
                return self.short_way(request)
        return self.long_way(request)

    def call_view(self, request: HttpRequest) -> Any:
        assert request.resolver_match
        view, args, kwargs = request.resolver_match
        try:
            response = view(request, *args, **kwargs)
            return response.render() if hasattr(response, "render") else response
        except Exception as error:
            if refused := self.refusals.process_exception(request, error):
                return refused
            raise
