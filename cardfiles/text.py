"""Turns the bytes of a text file into text, whichever way it was saved."""

import codecs
import re
import unicodedata

from charset_normalizer import from_bytes

from cardfiles.errors import UnreadableFile

# UTF-32 comes first because its little-endian mark starts with UTF-16's.
_MARKS = [
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8-sig"),
]
_LATIN = ["cp1252", "mac_roman", "cp1250", "cp850"]
_OTHER_SCRIPTS = ["cp932", "euc_jp", "cp949", "gb18030", "big5", "cp1251", "koi8_r", "cp1253", "cp1255"]
_SAMPLE = 200_000
_NOT_TEXT = "This is not a text file, or its encoding is unknown. Save it as UTF-8 and try again."
_HIGH_RUN = re.compile(rb"[\x80-\xff](?:[\x40-\x7e]?[\x80-\xff])*")
_ACCENTED = re.compile(r"(?<=(.))([^\x00-\x7f])(?=(.))", re.DOTALL)
_FENCE = re.compile(r"\A\s*+```\w*+[ \t\r]*+\n(.*)```\s*+\Z", re.DOTALL)
_PUNCTUATION = set("‘’“”„«»–—…•·×°€£©®™¡¿†★\xa0")


def decode(data: bytes) -> str:
    """The file's text, without a byte order mark. Raises UnreadableFile if it is not text."""
    return decode_with_guess(data)[0]


def decode_with_guess(data: bytes, encoding: str | None = None) -> tuple[str, str | None]:
    """The text, and the name of its encoding if that had to be guessed."""
    known = encoding or next((name for mark, name in _MARKS if data.startswith(mark)), None) or _wide(data)
    if known:
        return _strictly(data, known), None
    try:
        return _checked(data.decode()), None
    except UnicodeDecodeError as error:
        _refuse_damaged_utf8(data, error)
    guess = _legacy_encoding(data)
    return _strictly(data, guess), guess


def unfenced(text: str) -> str:
    """Without the Markdown fence that text copied from a chat or a README comes in."""
    return fenced[1] if (fenced := _FENCE.match(text)) else text


def _strictly(data: bytes, encoding: str) -> str:
    try:
        return _checked(data.decode(encoding))
    except LookupError:
        raise UnreadableFile(f"There is no text encoding called “{encoding}”.") from None
    except UnicodeError:
        raise UnreadableFile(f"The file is not valid {encoding} text. Save it as UTF-8.") from None


def _checked(text: str) -> str:
    # Some tools pad a file with NULs or end it with the DOS end-of-file mark.
    text = text.lstrip("\ufeff").rstrip("\x00\x1a")
    if (nuls := text.count("\x00")) > len(text) / 100:
        raise UnreadableFile(_NOT_TEXT)
    if nuls:
        line = text.count("\n", 0, text.index("\x00")) + 1
        raise UnreadableFile(f"Line {line} holds a NUL character, which text cannot contain.")
    return text


def _wide(data: bytes) -> str | None:
    """UTF-16 with no mark shows as a zero in every other byte."""
    head = data[:2000].rstrip(b"\x00")
    even, odd = head[0::2].count(0), head[1::2].count(0)
    if max(even, odd) <= len(head) / 10 or min(even, odd) > len(head) / 20:
        return None
    return "utf-16-be" if even > odd else "utf-16-le"


def _refuse_damaged_utf8(data: bytes, error: UnicodeDecodeError) -> None:
    """Reading mostly valid UTF-8 as a legacy encoding would garble every accent in silence."""
    text = data.decode(errors="replace")
    bad = text.count("\ufffd")
    good = len(text) - len(text.encode("ascii", "ignore")) - bad
    if good > 2 * bad:
        line = data.count(b"\n", 0, error.start) + 1
        raise UnreadableFile(f"Line {line} is not UTF-8 like the rest of the file. Save it again as UTF-8.")


def _legacy_encoding(data: bytes) -> str:
    if b"\x00" in data.rstrip(b"\x00"):
        raise UnreadableFile(_NOT_TEXT)
    sample = b"\n".join(line for line in data.splitlines() if not line.isascii())
    if len(sample) > _SAMPLE:
        sample = sample[: sample.rfind(b"\n", 0, _SAMPLE)][:_SAMPLE]
    # Latin scripts have a lone accent here and there; the others have whole words outside ASCII.
    runs = [len(run) for run in _HIGH_RUN.findall(sample)]
    if sum(length for length in runs if length > 3) > sum(runs) / 2:
        best = from_bytes(sample, cp_isolation=_OTHER_SCRIPTS).best()
        if best:
            return best.encoding
    return min(_LATIN, key=lambda encoding: _oddness(sample, encoding))


def _oddness(sample: bytes, encoding: str) -> int:
    """How many characters would be out of place in a word: statistical detectors fail on short lists."""
    text = f" {sample.decode(encoding, 'replace')} "
    odd = 0
    for before, char, after in _ACCENTED.findall(text):
        if char == "\ufffd":
            odd += 100
        elif char in _PUNCTUATION:
            odd += before.isalpha() and after.isalpha() and char not in "’–—·\xa0"
        elif unicodedata.category(char) in ("Ll", "Lu"):
            odd += char.isupper() and before.islower()
        else:
            odd += 1
    return odd
