"""Holds a large upload, in pieces that each fit a request, where every process can find it."""

import re
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import timedelta
from tempfile import TemporaryFile
from typing import IO

from django.core.files import File
from django.core.files.storage import default_storage
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from guards.limits import MEGABYTE
from guards.refusals import Invalid, TooLarge

PIECE_BYTES = 32 * MEGABYTE
MOST_BYTES = 2048 * MEGABYTE
KEPT_FOR = timedelta(days=1)
FOLDER = "incoming"


def keep_piece(user: User, upload: str, number: int, piece: "File[bytes]") -> None:
    """Store one piece. A user has one upload at a time, so a new one drops their last."""
    if not 0 <= number < MOST_BYTES // PIECE_BYTES or piece.size > PIECE_BYTES:
        raise TooLarge(_("A game's archive may be %d MB here.") % (MOST_BYTES // MEGABYTE))
    name = _name(user, upload, number)
    drop_pieces(user, but=upload)
    default_storage.delete(name)
    default_storage.save(name, piece)


@contextmanager
def joined(user: User, upload: str, size: int) -> Iterator[IO[bytes]]:
    """Open the whole of an upload of this size."""
    with TemporaryFile() as whole:
        for number in range(MOST_BYTES // PIECE_BYTES):
            if whole.tell() >= size or not default_storage.exists(name := _name(user, upload, number)):
                break
            with default_storage.open(name) as piece:
                shutil.copyfileobj(piece, whole)
        if whole.tell() != size:
            raise Invalid(_("Part of the file is missing. Choose it again."))
        whole.seek(0)
        yield whole


def drop_pieces(user: User, but: str = "") -> None:
    """Delete the user's pieces, except those of one upload, and all that have been left for a day."""
    with suppress(FileNotFoundError):  # no folder yet, or another request was quicker
        for name in default_storage.listdir(FOLDER)[1]:
            own = name.startswith(f"{user.pk}-") and not name.startswith(f"{user.pk}-{but}-")
            if own or default_storage.get_modified_time(f"{FOLDER}/{name}") < timezone.now() - KEPT_FOR:
                default_storage.delete(f"{FOLDER}/{name}")


def drop_upload(user: User, upload: str) -> None:
    for number in range(MOST_BYTES // PIECE_BYTES):
        if not default_storage.exists(name := _name(user, upload, number)):
            break
        default_storage.delete(name)


def _name(user: User, upload: str, number: int) -> str:
    if not re.fullmatch(r"[0-9a-f]{32}", upload):
        raise Invalid(_("Part of the file is missing. Choose it again."))
    return f"{FOLDER}/{user.pk}-{upload}-{number}"
