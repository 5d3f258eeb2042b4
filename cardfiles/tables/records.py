"""JSON card lists: a bare list, a list under a key, cards keyed by id, or lists by set or rarity."""

from collections.abc import Iterator
from typing import Any

from cardfiles import limits
from cardfiles.cardlist import CardList
from cardfiles.errors import UnreadableFile
from cardfiles.options import Options
from cardfiles.rarities import is_usual_rarity
from cardfiles.tables.grid import grid_of, table_of
from cardfiles.tables.headers import candidates
from cardfiles.tables.nested import add_nested_columns
from cardfiles.tables.table import Cells, Table, read_table
from cardfiles.words import bare, folded, one_line, quoted, some

_CARD_KEYS = ("cards", "cardlist", "cartes", "karten", "cartas")
_WRAPPERS = (*_CARD_KEYS, "data", "results", "items", "records", "rows", "sets")
_ABOUT_PAGES = ("meta", "metadata", "pagination", "paging", "links", "pageinfo", "info")
_TOTALS = ("totalcount", "total", "totalcards", "totalrows", "totalitems", "totalresults", "totalelements")
_PAGE_COUNTS = ("totalpages", "pagecount", "pages", "lastpage")
_OTHER_PAGES = (
    "hasmore",
    "hasnext",
    "hasnextpage",
    "next",
    "nextpage",
    "nextcursor",
    "nextpagetoken",
    "previous",
    "prev",
)
# A record, and what its place in the document says about it.
Found = tuple[Any, dict[str, str]]


def read_records(document: Any, options: Options, into: CardList) -> None:
    into.formats.append("JSON card list")
    if isinstance(document, list) and document and all(isinstance(row, list) for row in document):
        if not any(isinstance(cell, dict) for cell in document[0]):
            read_table(table_of(grid_of(enumerate(document, 1)), options)[0], options, into)
            return
        document = [record for page in document for record in page]
    if isinstance(document, dict):
        _note_paging(document, into)
    table = table_from(_records(document, {}, into, 0))
    add_nested_columns(table, options, into)
    read_table(table, options, into)


def _note_paging(document: dict[str, Any], into: CardList) -> None:
    """Note what an API's answer says about the pages that it is one of."""
    about = [
        value for key, value in document.items() if bare(key) in _ABOUT_PAGES and isinstance(value, dict)
    ]
    about += [inner for part in about for inner in part.values() if isinstance(inner, dict)]
    facts = {bare(key): value for part in (*about, document) for key, value in part.items()}
    totals = [facts[key] for key in _TOTALS if type(facts.get(key)) is int and facts[key] > 0]
    pages = [facts[key] for key in _PAGE_COUNTS if type(facts.get(key)) is int]
    if max(pages, default=0) > 1 or any(facts.get(key) for key in _OTHER_PAGES):
        # "count" is the whole list in some APIs, and this page in others.
        count, held = (
            facts.get("count"),
            max((len(v) for v in document.values() if isinstance(v, list)), default=0),
        )
        into.whole_list = max(totals, default=count if type(count) is int and count > held else 0)
    elif totals:
        into.whole_list = max(totals)


def table_from(records: Iterator[Found], noun: str = "Entry") -> Table:
    """Make a table with one column for each key, whatever its letter case from one record to the next."""
    columns: dict[str, int] = {}
    headers: list[str] = []
    rows: list[tuple[str, Cells]] = []
    contexts = []

    def column(key: str) -> int:
        if (name := bare(key) or key) not in columns:
            columns[name] = len(headers)
            headers.append(one_line(key[:200]))
            limits.at_most(len(headers), limits.COLUMNS, "different keys")
        return columns[name]

    for number, (record, context) in enumerate(records, 1):
        limits.at_most(number, limits.ROWS, "rows")
        values = record if isinstance(record, dict) else {"name": record} if isinstance(record, str) else {}
        rows.append(
            (f"{noun} {number}", {column(str(k)): v for k, v in values.items() if v not in (None, "")})
        )
        contexts.append(context)
    if not rows:
        raise UnreadableFile("The file has no cards: it holds no list of them.")
    own = candidates(headers)
    for (_, cells), context in zip(rows, contexts, strict=True):
        if "key" in context:
            context = {**context, "code" if "name" in own else "name": context["key"]}
        cells.update({column(key): value for key, value in context.items() if key not in (*own, "key")})
    return Table(headers, rows, typed_by_hand=False)


def _records(node: Any, context: dict[str, str], into: CardList, depth: int) -> Iterator[Found]:
    limits.at_most(depth, limits.NESTING, "levels of nesting")
    if isinstance(node, list):
        for item in node:
            if isinstance(item, list) or _holds_cards(item):
                yield from _records(item, context, into, depth + 1)
            else:
                yield item, context
    elif isinstance(node, dict):
        yield from _in_object(node, context, into, depth + 1)


def _in_object(node: dict[str, Any], context: dict[str, str], into: CardList, depth: int) -> Iterator[Found]:
    keys = {bare(key): key for key, value in node.items() if isinstance(value, list | dict)}
    lists = {key: value for key, value in node.items() if _is_list_of_objects(value)}
    if wrapper := next((keys[name] for name in _WRAPPERS if name in keys), None):
        if others := [quoted(key) for key in lists if key != wrapper]:
            into.note("Lists beside the cards were not read", some(others))
        code = node.get("code") or node.get("set") or (node.get("name") if depth > 1 else None)
        named = {"set": code} if isinstance(code, str) and bare(wrapper) in _CARD_KEYS else {}
        yield from _records(node[wrapper], context | named, into, depth)
    elif _is_card(node) and (not lists or "rarity" in _fields(node)):
        yield node, context
    elif lists or any(is_usual_rarity(key) for key in keys):
        for key, value in node.items():
            if key in lists or (isinstance(value, list) and is_usual_rarity(key)):
                group = {"rarity": key} if is_usual_rarity(key) else {}
                yield from _records(value, context | group, into, depth)
    else:
        yield from _keyed(node, context, into, depth)


def _keyed(node: dict[str, Any], context: dict[str, str], into: CardList, depth: int) -> Iterator[Found]:
    for key, value in node.items():
        if not isinstance(value, dict) or folded(key) in ("meta", "metadata"):
            continue
        if _holds_cards(value) or not (_fields(value) or any(isinstance(v, str) for v in value.values())):
            yield from _records(value, context, into, depth)
        else:
            yield value, context | {"key": key}


def _fields(node: dict[str, Any]) -> set[str]:
    return set(candidates([key for key, value in node.items() if isinstance(value, str | int)]))


def _is_card(node: dict[str, Any]) -> bool:
    return {"name", "rarity"} <= _fields(node)


def _holds_cards(node: Any) -> bool:
    return isinstance(node, dict) and any(
        _is_list_of_objects(value) and bare(key) in _CARD_KEYS for key, value in node.items()
    )


def _is_list_of_objects(value: Any) -> bool:
    return isinstance(value, list) and bool(value) and isinstance(value[0], dict)
