"""A game as a zip: its game file, with each picture as a file of its own, streamed one at a time."""

import io
import posixpath
import zipfile
import zlib
from collections.abc import Iterator
from typing import IO

from django.core.files.storage import default_storage
from django.utils.translation import gettext as _

from collecting.gamefile.exporting import export_game
from collecting.models import Game
from guards import limits
from guards.exact_json import dumps
from guards.refusals import Invalid, TooLarge

GAME_FILES = ("game.json", "game.yaml", "game.yml")
_DAMAGE = (zipfile.BadZipFile, zlib.error, OSError, EOFError, ValueError, RuntimeError)


class _Outlet(io.RawIOBase):
    """A file that cannot seek, and holds what is written to it until that is taken."""

    def __init__(self) -> None:
        self.written = bytearray()

    def write(self, data: bytes) -> int:  # type: ignore[override]
        self.written += data
        return len(data)

    def take(self) -> bytes:
        data, self.written = bytes(self.written), bytearray()
        return data


def stream_archive(game: Game) -> Iterator[bytes]:
    """Read the game now, and return its zip in pieces."""
    paths: dict[str, str] = {}
    document = export_game(game, lambda name: paths.setdefault(name, f"pictures/{name}"))
    return _zipped(dumps(document, indent=1), paths)


def _zipped(game_file: str, paths: dict[str, str]) -> Iterator[bytes]:
    with zipfile.ZipFile(outlet := _Outlet(), "w") as archive:
        archive.writestr(GAME_FILES[0], game_file, zipfile.ZIP_DEFLATED)
        for name, path in paths.items():
            yield outlet.take()
            with default_storage.open(name) as picture:
                archive.writestr(path, picture.read())
    yield outlet.take()


class GameArchive:
    """An archive that is being read. Its game file may be in a folder, as when it was zipped by hand."""

    def __init__(self, file: IO[bytes]) -> None:
        try:
            self._zip = zipfile.ZipFile(file)
        except _DAMAGE as error:
            raise Invalid(_("The zip is damaged or cut short.")) from error
        found = [name for name in self._zip.namelist() if posixpath.basename(name).lower() in GAME_FILES]
        if len(found) != 1:
            raise Invalid(
                _("An archive holds one game.json or game.yaml. Cards and art go to a game's Import page.")
            )
        self._game_file = found[0]

    def game_file(self, most_bytes: int) -> bytes:
        return self._read(self._game_file, most_bytes)

    def picture(self, path: str) -> bytes:
        inside = posixpath.normpath(posixpath.join(posixpath.dirname(self._game_file), path))
        return self._read(inside, limits.MAX_IMAGE_BYTES)

    def _read(self, name: str, most_bytes: int) -> bytes:
        try:
            member = self._zip.getinfo(name)
        except KeyError as error:
            raise Invalid(_("The zip has no file “%s”.") % name[:200]) from error
        if member.file_size > most_bytes:
            facts = {"name": name[:200], "size": most_bytes // limits.MEGABYTE}
            raise TooLarge(_("“%(name)s” in the zip is larger than %(size)d MB.") % facts)
        # zipfile cannot bound what one read of bzip2 or LZMA data expands to.
        if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise Invalid(_("The zip uses an unusual compression method. Make it again with Deflate."))
        try:
            with self._zip.open(member) as file:
                return file.read(member.file_size + 1)
        except _DAMAGE as error:
            raise Invalid(_("“%s” in the zip is damaged or locked with a password.") % name[:200]) from error
