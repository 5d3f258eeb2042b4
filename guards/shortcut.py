"""A REST request that carries a token goes straight to its view.

The middleware listed after this one is for browsers: sessions, CSRF, messages and the page policy.
"""

from collections.abc import Callable
from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.middleware.locale import LocaleMiddleware
from django.urls import resolve

from guards.endpoints import Endpoint
from guards.problems import RefusalMiddleware

Handler = Callable[[HttpRequest], Any]


class TokenShortcutMiddleware:
    def __init__(self, get_response: Handler) -> None:
        self.long_way = get_response
        self.short_way: Handler = RefusalMiddleware(call_view)
        if len(settings.LANGUAGES) > 1:
            self.short_way = LocaleMiddleware(self.short_way)

    def __call__(self, request: HttpRequest) -> Any:
        if request.path.startswith("/api/") and request.META.get("HTTP_AUTHORIZATION", "")[:7] == "Bearer ":
            match = resolve(request.path_info)
            if issubclass(getattr(match.func, "view_class", object), Endpoint):
                request.resolver_match = match
                return self.short_way(request)
        return self.long_way(request)


def call_view(request: HttpRequest) -> HttpResponse:
    assert request.resolver_match
    view, args, kwargs = request.resolver_match
    response: HttpResponse = view(request, *args, **kwargs)
    return response.render() if hasattr(response, "render") else response
