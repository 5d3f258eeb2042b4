"""How much a file may hold. Each limit is far above real use, and is checked before the work it bounds."""

from cardfiles.errors import FileTooLarge

MEGABYTE = 1024 * 1024
FILE_BYTES = 32 * MEGABYTE
UNPACKED_BYTES = 64 * MEGABYTE
ARCHIVE_FILES = 10_000
ROWS = 100_000
LINES = 2_000_000
COLUMNS = 500
VALUES = 3_000_000
NESTING = 64
RARITIES = 100
PACKS = 200
ATTRIBUTES = 100  # of one card
ATTRIBUTE_NAME = 100
ATTRIBUTE_TEXT = 5000
PACK_ENTRIES = 200_000


class Allowance:
    """Bounds work that a small file can multiply by referring many times to one large thing."""

    def __init__(self, limit: int, what: str) -> None:
        self._limit, self._what, self._spent = limit, what, 0

    def spend(self, amount: int) -> None:
        self._spent += amount
        at_most(self._spent, self._limit, self._what)


def at_most(amount: int, limit: int, what: str) -> None:
    if amount > limit:
        raise FileTooLarge(f"The file has more than {limit:,} {what}, which is the limit.")


def check_size(size: int, limit: int = FILE_BYTES, verb: str = "is") -> None:
    if size > limit:
        raise FileTooLarge(f"The file {verb} more than {limit // MEGABYTE} MB, which is the limit.")


def lines_of(text: str) -> list[str]:
    """Split text into lines, under any line ending."""
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    at_most(text.count("\n"), LINES, "lines")
    return text.split("\n")
