"""YAML and JSON as the game file uses them: every scalar stays as it was typed."""

import re
from decimal import Decimal
from typing import Any

import yaml
from django.utils.translation import gettext as _

from cardfiles.errors import UnreadableFile
from cardfiles.text import decode, unfenced
from guards import limits
from guards.exact_json import check_storable, loads, require_few_values
from guards.refusals import Invalid

MOST_VALUES = 4_000_000  # with aliases spelt out
MOST_ALIASED = 200_000
NAMING_KEYS = ("code", "name", "slug", "rarity", "card", "deck", "tier", "pack")
PART_DEPTH = 3  # of a key of one rarity, card, deck, pack or box
_NUMBER = re.compile(r"-?(0|[1-9][0-9]{0,400})(\.[0-9]{1,20}(e[-+][0-9]{1,3})?)?")


def parse(data: bytes, most_values: int = MOST_VALUES) -> Any:
    try:
        text = unfenced(decode(data))
    except UnreadableFile as error:
        raise Invalid(error) from error
    document = _parse_json(text, most_values) if text.lstrip().startswith("{") else None
    if document is None:
        try:
            document = _YamlReader(text, most_values).document()
        except yaml.YAMLError as error:
            raise _syntax_fault(text, error) from error
    check_storable(document)
    return document


def _parse_json(text: str, most_values: int) -> Any:
    """Parse JSON, or return None: YAML can start with a brace too, and will say what is wrong."""
    require_few_values(text, most_values)
    try:
        return loads(text, object_pairs_hook=_without_repeats)
    except (ValueError, ArithmeticError, RecursionError):
        return None


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    mapping: dict[str, Any] = {}
    for key, value in pairs:
        if key in mapping:
            raise Invalid(_("The key “%s” is given twice.") % key[:60])
        mapping[key] = value
    return mapping


def _syntax_fault(text: str, error: yaml.YAMLError) -> Invalid:
    """Refuse in the parser's own words, unless the lines there show a cause that it cannot name."""
    at = getattr(getattr(error, "problem_mark", None), "line", 0)
    for number, line in list(enumerate(text.split("\n", at + 1)))[max(at - 1, 0) : at + 1]:
        if line.lstrip(" ").startswith("\t") and not text.lstrip().startswith("{"):
            return _fault(number, _("indent with spaces, not tabs"))
        if "\xa0" in line:
            return _fault(number, _("it holds a no-break space, which YAML does not read as a space"))
        if line.lstrip().startswith("//"):
            return _fault(number, _("JSON has no comments, and YAML's start with #"))
    return _fault(at, getattr(error, "problem", None) or str(error))


def _fault(line: int, cause: str) -> Invalid:
    return Invalid(_("Line %(line)d: %(cause)s.") % {"line": line + 1, "cause": cause})


def _nulls(key: str, depth: int) -> tuple[str, ...]:
    """List the spellings of null under this key. A card may be called null; deeper names are optional."""
    if key not in NAMING_KEYS:
        return "", "~", "null", "Null", "NULL"
    return ("",) if depth <= PART_DEPTH else ("", "~", "null")


def _attribute(text: str) -> object:
    """Read an unquoted attribute: 3, 1.5 and true as JSON would, but 007, 1.50 and No as text."""
    value = loads(text) if text in ("true", "false") or _NUMBER.fullmatch(text) else text
    return text if isinstance(value, Decimal) and "e" not in text and repr(float(value)) != text else value


class _YamlReader:
    """Builds a document from parser events, where depth and aliases are counted before they cost anything."""

    def __init__(self, text: str, most_values: int) -> None:
        self.most_values = most_values
        self.in_attributes = False
        self.events: Any = yaml.parse(text, getattr(yaml, "CBaseLoader", yaml.BaseLoader))
        self.anchors: dict[str, tuple[Any, int]] = {}
        self.values = self.aliased = 0

    def document(self) -> Any:
        starts = (event for event in self.events if isinstance(event, yaml.DocumentStartEvent))
        documents: list[tuple[Any, Any]] = [
            (start, self.value(next(self.events), 0, key="document")) for start in starts
        ]
        documents = [(start, document) for start, document in documents if document is not None]
        if len(documents) > 1:
            raise _fault(documents[1][0].start_mark.line, _("a game file holds one document, not two"))
        return documents[0][1] if documents else None

    def value(self, event: Any, depth: int, key: str | None = None) -> Any:
        line, counted = event.start_mark.line, self.values
        self.values += 1
        if depth > limits.MAX_JSON_DEPTH or self.values > self.most_values:
            raise _fault(line, _("the file is nested too deeply or holds too many values"))
        if isinstance(event, yaml.AliasEvent):
            return self.alias(event.anchor or "", line)
        value: Any
        if isinstance(event, yaml.ScalarEvent):
            self.values += len(event.value) // 100  # so that an alias of a long text counts for more
            value = None if key and not event.style and event.value in _nulls(key, depth) else event.value
            if self.in_attributes and key != "" and not event.style:
                value = _attribute(event.value)
        elif isinstance(event, yaml.SequenceStartEvent):
            value = []
            while not isinstance(item := next(self.events), yaml.SequenceEndEvent):
                value.append(self.value(item, depth + 1))
        else:
            value = self.mapping(depth + 1)
        if event.anchor:
            self.anchors[event.anchor] = value, self.values - counted
        return value

    def alias(self, name: str, line: int) -> Any:
        if name not in self.anchors:
            raise _fault(line, _("the alias *%s has no anchor before it") % name)
        value, size = self.anchors[name]
        self.values += size
        self.aliased += size
        if self.aliased > MOST_ALIASED:
            raise _fault(line, _("aliases stand for more than %d values") % MOST_ALIASED)
        return value

    def mapping(self, depth: int) -> dict[str, Any]:
        mapping: dict[str, Any] = {}
        while not isinstance(event := next(self.events), yaml.MappingEndEvent):
            key = self.value(event, depth, key="")
            if not isinstance(key, str):
                raise _fault(event.start_mark.line, _("a key must be plain text"))
            if key in mapping:
                raise _fault(event.start_mark.line, _("the key “%s” is given twice") % key[:60])
            if depth == PART_DEPTH:
                self.in_attributes = key == "attributes"
            mapping[key] = self.value(start := next(self.events), depth, key)
            self.in_attributes &= depth > PART_DEPTH
            if key == "colour" and start.start_mark.index == start.end_mark.index:
                raise _fault(event.start_mark.line, _("put the colour in quotes, since # starts a comment"))
        merged = mapping.get("<<")
        sources: list[Any] = merged if isinstance(merged, list) else [merged]
        if all(isinstance(source, dict) for source in sources):
            del mapping["<<"]
            for source in sources:
                mapping = source | mapping
        return mapping


class _Dumper(yaml.SafeDumper):
    def ignore_aliases(self, data: Any) -> bool:
        return True

    def represent_number(self, number: Decimal) -> yaml.Node:
        text = f"{number:f}"
        return self.represent_scalar(f"tag:yaml.org,2002:{'float' if '.' in text else 'int'}", text)

    def represent_text(self, text: str) -> yaml.Node:
        # Only double quotes keep every kind of line break as it is.
        return self.represent_scalar("tag:yaml.org,2002:str", text, None if text.isprintable() else '"')


_Dumper.add_representer(Decimal, _Dumper.represent_number)
_Dumper.add_representer(str, _Dumper.represent_text)


def as_yaml(document: dict[str, Any]) -> str:
    return yaml.dump(
        document, Dumper=_Dumper, sort_keys=False, allow_unicode=True, default_flow_style=None, width=10**6
    )
