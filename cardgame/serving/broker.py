"""The broker that needs no service: kombu's file transport, made safe for several processes.

kombu writes a message under its final name, so a worker can take it while it is still empty, and then dies
of it. Here a message appears, and is claimed, by one rename each. `_put` and `_get` are the two methods
that every kombu transport must define.
"""

import os
import time
import uuid
from pathlib import Path
from queue import Empty
from typing import Any

from kombu.transport import filesystem
from kombu.utils.json import dumps, loads


class Channel(filesystem.Channel):
    # The stubs of its two base classes name the message differently.
    def _put(self, queue: str, message: Any, **kwargs: Any) -> None:  # type: ignore[override]
        draft = Path(self.data_folder_out, f"{time.time_ns()}_{uuid.uuid4().hex}.draft")
        draft.write_text(dumps(message))
        draft.rename(draft.with_suffix(f".{queue}.msg"))

    def _get(self, queue: str, timeout: float | None = None) -> Any:
        for message in sorted(Path(self.data_folder_in).glob(f"*.{queue}.msg")):
            try:
                claimed = message.rename(message.with_suffix(f".taken-by-{os.getpid()}"))
            except FileNotFoundError:  # by another worker
                continue
            text = claimed.read_bytes()
            claimed.unlink()
            if text.endswith(b"}"):  # a power cut can leave one short; a sweep finds its work
                return loads(text)
        raise Empty


class Transport(filesystem.Transport):
    Channel = Channel
