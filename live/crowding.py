"""Caps the streams that one account, or one address, keeps open in a web process."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager

from django.conf import settings
from django.utils.translation import gettext as _

from guards.refusals import RateLimited
from live.streams import Watcher

SERVERS_SHARE = 4  # times an address's, since a game's server may listen for each of its players


class Crowd:
    def __init__(self) -> None:
        self.open: Counter[str] = Counter()

    @contextmanager
    def joined(self, watcher: Watcher, address: str) -> Iterator[None]:
        """Count a stream while it is open, or refuse it."""
        caps = {address: settings.STREAMS_PER_ADDRESS * (SERVERS_SHARE if watcher.is_server else 1)}
        if watcher.account:
            caps[f"user:{watcher.account}"] = settings.STREAMS_PER_ACCOUNT
        if settings.RATE_LIMITS and any(self.open[who] >= most for who, most in caps.items()):
            raise RateLimited(_("Too many event streams are open. Close some first."), retry_after=5)
        self.open.update(caps.keys())
        try:
            yield
        finally:
            for who in caps:
                self.open[who] -= 1
                if not self.open[who]:
                    del self.open[who]
