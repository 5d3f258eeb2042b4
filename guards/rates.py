"""Rate limits on signing in, signing up, sending mail and every write. The figures are `settings.RATES`."""

import hashlib
import ipaddress
import math
import unicodedata
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from typing import Any

from django.conf import settings
from django.contrib.auth import SESSION_KEY, user_logged_in
from django.core.exceptions import ImproperlyConfigured, MiddlewareNotUsed
from django.dispatch import receiver
from django.http import HttpRequest, HttpResponse
from django.utils.translation import ngettext
from limits import RateLimitItem, parse_many
from rest_framework.permissions import SAFE_METHODS
from rest_framework.request import Request
from rest_framework.throttling import BaseThrottle

from guards.counters import site_counters
from guards.problems import as_refusal, refuse
from guards.refusals import RateLimited

# By URL name. The admin has no such pages of its own: it sends people to these.
ASKS_THE_PASSWORD_AGAIN = ("account_reauthenticate", "account_change_password")
SENDS_MAIL = ("account_reset_password", "account_email", "account_request_reauthentication_code")


def spend(name: str, who: str) -> None:
    """Count one against the rate of that name, and refuse if it is one too many."""
    if not settings.RATE_LIMITS:
        return
    wait = site_counters().count(_rate(name), name, _digest(who))
    if wait is not None:
        seconds = max(1, math.ceil(wait))
        sentence = ngettext(
            "Too many requests. Try again in %d second.",
            "Too many requests. Try again in %d seconds.",
            seconds,
        )
        raise RateLimited(sentence % seconds, retry_after=seconds)


def spend_password_try(request: HttpRequest | Request, account: str) -> None:
    """Count one try of a password against all three sign-in rates."""
    # In this order, so that one address cannot use up an account's tries and lock its owner out.
    address = client_address(request)
    spend("sign_in", f"{address} {account}")
    spend("sign_in_address", address)
    spend("sign_in_account", account)


@receiver(user_logged_in)
def _forgive_tries(request: HttpRequest | None, **signal: Any) -> None:
    page = request.resolver_match if request and settings.RATE_LIMITS else None
    if request and page and page.view_name == "account_login":
        who = f"{client_address(request)} name:{_typed(request, 'login')}"
        site_counters().clear(_rate("sign_in"), "sign_in", _digest(who))


def client_address(request: HttpRequest | Request) -> str:
    """Return the caller's address, believing only what our own proxies added to X-Forwarded-For."""
    return address_behind(request.META.get("HTTP_X_FORWARDED_FOR", ""), request.META.get("REMOTE_ADDR", ""))


def address_behind(forwarded_for: str, peer: str) -> str:
    """Work out the caller's address from that header and from the address that connected."""
    hops = [*forwarded_for.split(","), peer]
    for hop in (hops[-1 - settings.PROXIES :][0].strip(), hops[-1]):
        for text in (hop, hop.rpartition(":")[0]):  # some proxies add the port
            with suppress(ValueError):
                address = ipaddress.ip_address(text.strip("[]"))
                if isinstance(address, ipaddress.IPv6Address):  # one household has a whole /64
                    return str(address.ipv4_mapped or ipaddress.IPv6Address(int(address) >> 64 << 64))
                return str(address)
    return "unknown"


def _rate(name: str) -> RateLimitItem:
    return _parse(name, settings.RATES[name])


@cache
def _parse(name: str, text: str) -> RateLimitItem:
    try:
        [rate] = parse_many(text)
    except ValueError:
        raise ImproperlyConfigured(
            f"CARDGAME_RATE_{name.upper()} is {text!r}; write one rate, such as 100/minute or 10/5 minutes."
        ) from None
    return rate


def _digest(who: str) -> str:
    """Hash the caller to a key of fixed length, so that no name or address is stored."""
    return hashlib.blake2b(who.encode(errors="replace"), digest_size=16).hexdigest()


def _typed(request: HttpRequest, field: str) -> str:
    """Return a form's field, normalised so that every spelling of one account's name is the same."""
    return unicodedata.normalize("NFKC", request.POST.get(field, "")[:1000].strip()).upper().casefold()


class WriteThrottle(BaseThrottle):
    """Limits REST writes. It is no middleware, since only the view knows who the caller is."""

    def allow_request(self, request: Request, view: Any) -> bool:
        if settings.RATE_LIMITS and request.method not in SAFE_METHODS:
            caller = (view.caller() if hasattr(view, "caller") else None) or client_address(request)
            if caller.startswith("guest:"):  # anyone can make up another guest's key
                spend("guest_writes", client_address(request))
            spend("server_writes" if caller.startswith("server:") else "writes", caller)
        return True


class RateMiddleware:
    """Limits the forms that are posted to pages and the admin."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        if not settings.RATE_LIMITS:
            raise MiddlewareNotUsed
        for name in settings.RATES:
            _rate(name)  # a bad figure stops the start, not a request
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        return self.get_response(request)

    def process_view(self, request: HttpRequest, *view: Any) -> HttpResponse | None:
        if request.method in SAFE_METHODS or request.path.startswith("/api/"):
            return None
        try:
            self.count(request)
        except Exception as error:  # Django hands errors raised here to no other middleware
            if refusal := as_refusal(error):
                return refuse(request, refusal)
            raise
        return None

    def count(self, request: HttpRequest) -> None:
        page = request.resolver_match.view_name if request.resolver_match else ""
        user_id = request.session.get(SESSION_KEY)
        caller = f"user:{user_id}" if user_id else client_address(request)
        if page == "account_login":
            spend_password_try(request, f"name:{_typed(request, 'login')}")
        elif page in ASKS_THE_PASSWORD_AGAIN:
            spend_password_try(request, caller)
        elif page == "account_signup":
            spend("sign_up", client_address(request))
        elif page in SENDS_MAIL:
            spend("mail_address", client_address(request))
            spend("mail", _typed(request, "email") or caller)
        else:
            spend("writes", caller)
