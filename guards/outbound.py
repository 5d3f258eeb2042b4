"""The one HTTP client for addresses that users give, such as webhooks and picture links.

It resolves each host itself, refuses it unless every address is public, and connects to an address that
it checked, so a name that changes its answer gains nothing. Proxy settings are ignored for the same reason.
"""

import asyncio
import socket
import ssl
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network

import httpx
from django.conf import settings
from django.utils.translation import gettext as _

MAX_URL_LENGTH = 2000
CONNECT_SECONDS = 5  # for each of a host's addresses
# The body is counted as it arrives, so it is never decompressed.
HEADERS = {"User-Agent": "cardgame", "Accept": "*/*", "Accept-Encoding": "identity"}
NAT64, GLOBAL_UNICAST = ip_network("64:ff9b::/96"), ip_network("2000::/3")


class FetchError(Exception):
    """No whole answer came. The message is a sentence for whoever gave the address."""


class AddressRefused(FetchError):
    """The address is malformed or not public, so trying again will not help."""


class AnswerTooLarge(FetchError):
    """The answer's body passed `max_bytes`."""


@dataclass(frozen=True)
class Answer:
    status: int
    headers: httpx.Headers
    body: bytes

    @property
    def ok(self) -> bool:
        return 200 <= self.status < 300


def fetch(url: str, *, max_bytes: int, seconds: float = 20, redirects: int = 5) -> Answer:
    """GET an address and return its answer, whatever the status, or raise `FetchError`.

    It blocks, so call it in a `long_task` and outside any transaction. For many at once, gather `send`.
    """
    return asyncio.run(send("GET", url, max_bytes=max_bytes, seconds=seconds, redirects=redirects))


async def send(
    method: str,
    url: str,
    *,
    max_bytes: int,
    seconds: float = 20,
    redirects: int = 0,
    headers: Mapping[str, str] | None = None,
    body: bytes | None = None,
    truncate: bool = False,
) -> Answer:
    """Make a request within `seconds` in all, and return its answer or raise `FetchError`.

    With no `redirects` allowed, a redirect is the answer. With `truncate`, a long body is cut, not refused.
    """
    target = check_url(url)
    try:
        async with asyncio.timeout(seconds), httpx.AsyncHTTPTransport(verify=_tls()) as transport:
            for _hop in range(redirects + 1):
                response = await _connect(transport, method, target, HEADERS | dict(headers or {}), body)
                if not (redirects and response.has_redirect_location):
                    content = await _read(response, max_bytes, truncate)
                    return Answer(response.status_code, response.headers, content)
                await response.aclose()
                target = check_url(response.headers["Location"], relative_to=target)
    except TimeoutError:
        facts = {"host": target.host, "seconds": seconds}
        raise FetchError(_("%(host)s did not finish answering in %(seconds)g seconds.") % facts) from None
    except (httpx.TransportError, OSError) as error:
        facts = {"host": target.host, "cause": str(error) or type(error).__name__}
        raise FetchError(_("The connection to %(host)s failed: %(cause)s") % facts) from error
    raise FetchError(_("The address redirects more than %d times.") % redirects)


def check_url(url: str, relative_to: httpx.URL | None = None) -> httpx.URL:
    """Parse an http or https address, or raise `AddressRefused`. The host is not looked up."""
    try:
        parsed = relative_to.join(url) if relative_to else httpx.URL(url)
        usable = parsed.scheme in ("http", "https") and parsed.host and 0 < (parsed.port or 80) < 2**16
    except (httpx.InvalidURL, ValueError):
        usable = False
    if not usable or len(url) > MAX_URL_LENGTH:
        raise AddressRefused(_("Give a whole address that starts with https:// or http://."))
    if parsed.userinfo:
        raise AddressRefused(_("An address cannot hold a user name or password."))
    return parsed


async def resolve(url: httpx.URL) -> list[str]:
    """Return the host's IP addresses, or raise `AddressRefused` if any of them may not be reached."""
    try:
        found = await asyncio.get_running_loop().getaddrinfo(url.raw_host, None, type=socket.SOCK_STREAM)
    except OSError:
        raise FetchError(_("The host %s was not found.") % url.host) from None
    addresses = list(dict.fromkeys(str(place[0]) for *_kind, place in found))
    if not all(may_reach(ip_address(address)) for address in addresses):
        raise AddressRefused(_("%s is not a public address, so this site does not connect to it.") % url.host)
    return addresses


def may_reach(address: IPv4Address | IPv6Address) -> bool:
    """Say whether the address is public, or is private and the operator allows those.

    Link-local addresses, where clouds keep a machine's credentials, are refused either way.
    """
    if isinstance(address, IPv6Address):  # some only wrap an IPv4 address
        translated = IPv4Address(address.packed[-4:]) if address in NAT64 else None
        address = address.ipv4_mapped or address.sixtofour or translated or address
    if address.is_link_local or address.is_multicast or address.is_unspecified:
        return False
    public = address.is_global and (address.version == 4 or address in GLOBAL_UNICAST)
    return public or bool(settings.ALLOW_PRIVATE_ADDRESSES)


@cache
def _tls() -> ssl.SSLContext:
    return httpx.create_ssl_context()


async def _connect(
    transport: httpx.AsyncHTTPTransport,
    method: str,
    url: httpx.URL,
    headers: dict[str, str],
    body: bytes | None,
) -> httpx.Response:
    """Send the request to the first of the host's checked addresses that takes a connection."""
    # A kept connection is found by IP address, and must not serve another host with its certificate.
    headers = headers | {"Host": url.netloc.decode(), "Connection": "close"}
    options = {"sni_hostname": url.raw_host.decode(), "timeout": {"connect": CONNECT_SECONDS}}
    *earlier, last = [
        httpx.Request(method, url.copy_with(host=address), headers=headers, content=body, extensions=options)
        for address in await resolve(url)
    ]
    for request in earlier:
        try:
            return await transport.handle_async_request(request)
        except (httpx.ConnectError, httpx.ConnectTimeout):
            continue
    return await transport.handle_async_request(last)


async def _read(response: httpx.Response, max_bytes: int, truncate: bool) -> bytes:
    content = bytearray()
    async for chunk in response.aiter_raw():
        content += chunk
        if len(content) > max_bytes:
            if truncate:
                break
            raise AnswerTooLarge(_("The answer is larger than %s bytes.") % f"{max_bytes:,}")
    return bytes(content[:max_bytes])
