"""A released name, for settings that still list it. Every request passes through all the middleware."""

from django.core.exceptions import MiddlewareNotUsed


class TokenShortcutMiddleware:
    def __init__(self, get_response: object) -> None:
        raise MiddlewareNotUsed
