"""JSON in which 33.33 stays 33.33: decimals are never passed through a float."""

import re
from collections.abc import Iterable, Mapping
from decimal import Decimal
from typing import IO, Any

import orjson
import simplejson
from django.utils.translation import gettext as _
from rest_framework.negotiation import DefaultContentNegotiation
from rest_framework.parsers import BaseParser
from rest_framework.renderers import BaseRenderer
from rest_framework.request import Request
from rest_framework.utils.encoders import JSONEncoder

from guards import limits
from guards.refusals import Invalid, TooLarge

_UNSTORABLE = re.compile("[\0\ud800-\udfff]")
_encode_other = JSONEncoder().default


def dumps(value: object, **options: Any) -> str:
    options.setdefault("separators", (",", ": " if "indent" in options else ":"))
    return simplejson.dumps(value, ensure_ascii=False, default=_encode_other, **options)


def encode(value: object) -> bytes:
    """Encode as `dumps` does, several times faster, for what requests write most."""
    try:
        return orjson.dumps(value, _encode_exactly, orjson.OPT_UTC_Z)
    except TypeError:  # what orjson leaves out: integers past 64 bits, named tuples, keys that are not text
        return dumps(value).encode(errors="replace")


def _encode_exactly(value: object) -> object:
    if isinstance(value, Decimal):
        return orjson.Fragment(str(value))
    if isinstance(value, tuple):
        raise TypeError
    return _encode_other(value)


def loads(text: str | bytes, **options: Any) -> Any:
    return simplejson.loads(text, use_decimal=True, **options)


def require_few_values(text: str, most: int) -> None:
    """Refuse text with too many values, judged from its punctuation before it is parsed."""
    if sum(map(text.count, ",[{")) > most:
        raise TooLarge(_("The data holds more than %d values.") % most)


def _too_deep() -> Invalid:
    return Invalid(_("The data is nested more than %d levels deep.") % limits.MAX_JSON_DEPTH)


def check_storable(value: object, depth: int = 0) -> None:
    """Refuse what a database or a later step would choke on."""
    if depth > limits.MAX_JSON_DEPTH:
        raise _too_deep()
    if isinstance(value, str):
        if _UNSTORABLE.search(value):
            raise Invalid(_("The text %a holds a NUL or a broken character.") % value[:60])
    elif isinstance(value, dict | list):
        for inner in (*value, *value.values()) if isinstance(value, dict) else value:
            check_storable(inner, depth + 1)


class ExactJSONParser(BaseParser):
    media_type = "application/json"

    def parse(
        self, stream: IO[Any], media_type: str | None = None, parser_context: Mapping[str, Any] | None = None
    ) -> Any:
        body = stream.read(limits.MAX_FORM_BYTES + 1)
        if len(body) > limits.MAX_FORM_BYTES:
            raise TooLarge(_("A JSON body may hold %d MB.") % (limits.MAX_FORM_BYTES // limits.MEGABYTE))
        try:
            require_few_values(text := body.decode(), limits.MAX_JSON_VALUES)
            data = loads(text)
        except RecursionError as error:
            raise _too_deep() from error
        except (ValueError, ArithmeticError) as error:
            raise Invalid(_("The body is not valid JSON: %s.") % error) from error
        check_storable(data)
        return data


class ExactJSONRenderer(BaseRenderer):
    media_type = "application/json"
    format = "json"
    charset = None

    def render(
        self,
        data: Any,
        accepted_media_type: str | None = None,
        renderer_context: Mapping[str, Any] | None = None,
    ) -> bytes:
        return b"" if data is None else encode(data)


class AnyAccept(DefaultContentNegotiation):
    """A view with one format answers in it, whatever the Accept header or `?format=` says."""

    def select_renderer(
        self, request: Request, renderers: Iterable[BaseRenderer], format_suffix: str | None = None
    ) -> tuple[BaseRenderer, str]:
        first, *others = renderers
        if others:
            wanted = format_suffix or request.query_params.get("format")
            first, media_type = super().select_renderer(request, [first, *others], wanted)
            return first, media_type
        return first, first.media_type
