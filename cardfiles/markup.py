"""Takes the HTML formatting out of a card's text."""

import html
import re

_BREAK = re.compile(r" ?(?:<br ?/?>|</br>|<hr ?/?>|</(?:p|div|li)>)[ \t]*+(?:\r?\n)?", re.IGNORECASE)
# Only known tags: a game may write <Fire> or <T> for its own symbols.
_TAG = re.compile(
    r"""</?(?:b|i|u|em|strong|p|span|div|font|sup|sub|small|ul|ol|li|nobr|color|size)"""
    r"""(?:(?: [\w-]++)?=(?:"[^"<>]*+"|'[^'<>]*+'|[#\w%]++))*+>|^\[x\]"""
)
_PAIRED_CAPITALS = re.compile(r"<(B|I|U|EM|STRONG)>([^<]*+)</\1>")
_ENTITY = re.compile(r"&(?:[a-zA-Z]{2,8}|#\d{1,6}|#x[0-9a-fA-F]{1,5});")


def without_markup(text: str) -> str:
    """Return the text with a line break for each <br>, no formatting tags, and its entities spelt out."""
    if "<" not in text and "&" not in text and not text.startswith("[x]"):
        return text
    plain = _TAG.sub("", _PAIRED_CAPITALS.sub(r"\2", _BREAK.sub("\n", text)))
    return _ENTITY.sub(lambda entity: html.unescape(entity[0]), plain)
