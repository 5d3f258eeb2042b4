"""Turns the bytes of a text file into text, whichever way it was saved."""

import re

import chardet

from cardfiles.errors import UnreadableFile

# What spreadsheets and editors save in. With its rarer encodings in play, chardet misreads more short lists.
_ENCODINGS = (
    *("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be"),
    *("cp1252", "iso8859-1", "iso8859-10", "mac-roman", "cp850", "cp1250", "cp1251", "koi8-r", "cp1253"),
    *("cp1255", "cp932", "euc_jis_2004", "cp949", "gb18030", "big5hkscs"),
)
_NOT_TEXT = "This is not a text file, or its encoding is unknown. Save it as UTF-8 and try again."
_FENCE = re.compile(r"\A\s*+```\w*+[ \t\r]*+\n(.*)```\s*+\Z", re.DOTALL)


def decode(data: bytes) -> str:
    """Return the file's text, without a byte order mark. Raises UnreadableFile if it is not text."""
    return decode_with_guess(data)[0]


def decode_with_guess(data: bytes, encoding: str | None = None) -> tuple[str, str | None]:
    """Return the file's text, and the name of its encoding if that is a legacy one and was guessed."""
    name = encoding or _detected(data)
    try:
        text = _checked(data.decode(name))
    except LookupError:
        raise UnreadableFile(f"There is no text encoding called “{name}”.") from None
    except UnicodeError:
        problem = f"The file is not valid {name} text. Save it as UTF-8." if encoding else _NOT_TEXT
        raise UnreadableFile(problem) from None
    return text, None if encoding or name.startswith("utf") or data.isascii() else name


def unfenced(text: str) -> str:
    """Remove the Markdown fence that text copied from a chat or a README comes in."""
    return fenced[1] if (fenced := _FENCE.match(text)) else text


def _detected(data: bytes) -> str:
    found = chardet.detect(
        data, max_bytes=len(data) + 1, include_encodings=_ENCODINGS, prefer_superset=True, compat_names=False
    )
    return found["encoding"] or "utf-8"


def _checked(text: str) -> str:
    # Some tools pad a file with NULs or end it with the DOS end-of-file mark.
    text = text.lstrip("\ufeff").rstrip("\x00\x1a")
    if (nuls := text.count("\x00")) > len(text) / 100:
        raise UnreadableFile(_NOT_TEXT)
    if nuls:
        line = text.count("\n", 0, text.index("\x00")) + 1
        raise UnreadableFile(f"Line {line} holds a NUL character, which text cannot contain.")
    return text
