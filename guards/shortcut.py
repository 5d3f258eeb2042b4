"""A released name, for settings that still list it. Every request passes through all the middleware."""

from typing import Any

from django.core.exceptions import MiddlewareNotUsed
from django.http import HttpRequest
from django.urls import resolve


class TokenShortcutMiddleware:
    def __init__(self, get_response: object) -> None:
        raise MiddlewareNotUsed

    def call_view(self, request: HttpRequest) -> Any:
        """Call the request's view, and return its rendered answer."""
        view, args, kwargs = request.resolver_match or resolve(request.path_info)
        response = view(request, *args, **kwargs)
        return response.render() if hasattr(response, "render") else response
