"""The text/event-stream format."""

import json
from typing import Any, NamedTuple

from django.core.serializers.json import DjangoJSONEncoder

SNAPSHOT, PRESENCE, END = "snapshot", "presence", "end"
# A comment. It keeps proxies from closing a quiet stream, and tells the client that the line is alive.
HEARTBEAT = b":\n\n"


def to_json(data: object) -> str:
    return json.dumps(data, cls=DjangoJSONEncoder, separators=(",", ":"))


class Frame(NamedTuple):
    kind: str
    data: Any
    number: int | None = None

    def encode(self) -> bytes:
        number = "" if self.number is None else f"id: {self.number}\n"
        return f"{number}event: {self.kind}\ndata: {to_json(self.data)}\n\n".encode()


def parse(stream: bytes) -> list[Frame]:
    """Return the whole frames in what `encode` wrote."""
    frames = []
    for block in stream.decode().split("\n\n")[:-1]:
        fields = dict(line.split(": ", 1) for line in block.split("\n") if ": " in line)
        if "event" in fields:
            number = int(fields["id"]) if "id" in fields else None
            frames.append(Frame(fields["event"], json.loads(fields["data"]), number))
    return frames
