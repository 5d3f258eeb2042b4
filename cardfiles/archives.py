"""Unpacks gzip and zip, never past a stated size whatever their headers claim."""

import gzip
import io
import lzma
import zipfile
import zlib

from cardfiles import limits
from cardfiles.errors import UnreadableFile

_DAMAGE = (zipfile.BadZipFile, zlib.error, lzma.LZMAError, OSError, EOFError, ValueError, RuntimeError)
_DAMAGED = "The archive is damaged, cut short or locked with a password."


def is_gzip(data: bytes) -> bool:
    return data.startswith(b"\x1f\x8b")


def is_zip(data: bytes) -> bool:
    return data.startswith((b"PK\x03\x04", b"PK\x05\x06"))


def gunzip(data: bytes) -> bytes:
    try:
        unpacked = gzip.GzipFile(fileobj=io.BytesIO(data)).read(limits.UNPACKED_BYTES + 1)
    except _DAMAGE:
        raise UnreadableFile(_DAMAGED) from None
    limits.check_size(len(unpacked), limits.UNPACKED_BYTES, "unpacks to")
    return unpacked


class Archive:
    """A zip's files, without folders or the clutter that macOS and Windows add."""

    def __init__(self, data: bytes, unpacked_limit: int = limits.UNPACKED_BYTES) -> None:
        # Counted in the raw bytes, because opening the zip already builds an object for each.
        limits.at_most(data.count(b"PK\x01\x02"), limits.ARCHIVE_FILES, "files inside it")
        try:
            self._zip = zipfile.ZipFile(io.BytesIO(data))
        except _DAMAGE:
            raise UnreadableFile(_DAMAGED if is_zip(data) else "This is not a zip file.") from None
        members = self._zip.infolist()
        self.unpacked_size = sum(member.file_size for member in members)
        limits.check_size(self.unpacked_size, unpacked_limit, "unpacks to")
        # zipfile cannot bound what one read of bzip2 or LZMA data expands to.
        if any(member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for member in members):
            raise UnreadableFile("The zip uses an unusual compression method. Make it again with Deflate.")
        self._members = {_name(member): member for member in members if not _is_clutter(member.filename)}
        self.names = sorted(self._members)

    def size(self, name: str) -> int:
        return self._members[name].file_size

    def read(self, name: str) -> bytes:
        try:
            with self._zip.open(self._members[name]) as member:
                return member.read(self.size(name) + 1)
        except _DAMAGE:
            raise UnreadableFile(_DAMAGED) from None


def _name(member: zipfile.ZipInfo) -> str:
    """Return a file's path in the zip. macOS writes UTF-8 names without saying so."""
    name = member.filename.replace("\\", "/")
    try:
        return name if member.flag_bits & 0x800 else name.encode("cp437").decode()
    except UnicodeError:
        return name


def _is_clutter(path: str) -> bool:
    name = path.rpartition("/")[2]
    return not name or name.startswith(".") or "__MACOSX/" in path or name in ("Thumbs.db", "desktop.ini")
