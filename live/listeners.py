"""One open stream: where it has got to, and what waits to be sent."""

import asyncio
import random
import time

from live.frames import END, HEARTBEAT
from live.models import Event
from live.presence import presence_frame
from live.streams import Subscription

MAX_UNSENT_BYTES = 4 * 1024 * 1024
# A stream is ended now and then, so that a viewer who has signed out is asked again.
LIFETIME_SECONDS = (600, 900)


class Listener:
    def __init__(self, subscription: Subscription) -> None:
        self.viewer = subscription.viewer
        self.number = subscription.number
        self.present = subscription.present
        self.ends_at = time.monotonic() + random.uniform(*LIFETIME_SECONDS)
        self.unsent = bytearray()
        self.stirred = asyncio.Event()
        self.closed = False

    def hear(self, events: list[Event]) -> None:
        for event in events:
            if event.number != self.number + 1:
                continue
            self.number = event.number
            if frame := event.frame_for(self.viewer):
                self.queue(frame)
                if event.kind == END:
                    self.close()

    def see(self, viewers: set[str]) -> None:
        if (present := viewers | {self.viewer}) != self.present:
            self.present = present
            self.queue(presence_frame(present).encode())

    def beat(self) -> None:
        if time.monotonic() > self.ends_at:
            self.close()
        self.queue(HEARTBEAT)

    def queue(self, text: bytes) -> None:
        if self.closed:
            return
        self.unsent += text
        self.stirred.set()
        if len(self.unsent) > MAX_UNSENT_BYTES:  # it will resume from the last event that it did read
            self.unsent.clear()
            self.close()

    def close(self) -> None:
        self.closed = True
        self.stirred.set()

    async def next_chunk(self) -> bytes:
        """Wait for the next bytes to send. They are empty once the stream is over."""
        if not self.closed:
            await self.stirred.wait()
            self.stirred.clear()
        chunk = bytes(self.unsent)
        self.unsent.clear()
        return chunk
