"""Gives what is nested inside JSON records columns of its own, named by path: "card_sets.set_rarity"."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import Any

from cardfiles import limits
from cardfiles.cardlist import CardList
from cardfiles.fields import as_text
from cardfiles.options import Options
from cardfiles.tables.columns import Table, column_called
from cardfiles.tables.headers import candidates
from cardfiles.words import bare, one_line, quoted

_DEEPEST = 3


def add_nested_columns(table: Table, options: Options, into: CardList) -> None:
    """Add a column for each key inside an object, or inside one entry of a list of objects."""
    holders = {c for _, cells in table.rows for c, value in cells.items() if isinstance(value, dict | list)}
    columns: dict[str, int] = {}
    for parent in sorted(holders):
        usual = _usual_set(table, parent, into)
        for _, cells in table.rows:
            value = cells.get(parent)
            if usual and isinstance(value, list):
                value = [entry for entry in value if _at(entry, [usual[0]]) == usual[1]] or value
            for path, inner in _leaves(table.headers[parent], value, 0):
                if path not in columns and len(table.headers) < limits.COLUMNS:
                    columns[path] = _add_column(table, path, parent)
                if path in columns:
                    cells[columns[path]] = inner
    for wanted in options.columns.values():
        _add_path(table, wanted)


def _add_column(table: Table, path: str, parent: int) -> int:
    table.parents[len(table.headers)] = parent
    table.headers.append(one_line(path[:200]))
    return len(table.headers) - 1


def _leaves(path: str, value: object, depth: int) -> Iterator[tuple[str, object]]:
    entry = value[0] if isinstance(value, list) and value else value
    if isinstance(entry, dict) and depth < _DEEPEST:
        for key, inner in entry.items():
            yield from _leaves(f"{path}.{key}", inner, depth + 1)
    elif depth and value not in (None, "", []):
        yield path, value


def _usual_set(table: Table, column: int, into: CardList) -> tuple[str, str] | None:
    """Find the set that most cards are in, where each card lists its printings. Returns a key and value."""
    lists = [value for _, cells in table.rows if isinstance(value := cells.get(column), list) and value]
    if not lists or not isinstance(lists[0][0], dict) or max(map(len, lists)) == 1:
        return None
    keys = list(lists[0][0])
    fields = candidates(keys)
    if "rarity" not in fields:
        return None
    shared: Counter[tuple[str, str]] = Counter()
    for key in (keys[index] for index in fields.get("set", ())):
        for printings in lists:
            shared.update(dict.fromkeys(((key, as_text(_at(entry, [key]))) for entry in printings), 1))
    usual = next((pair for pair, cards in shared.most_common(1) if 2 * cards > len(lists)), None)
    where = f" in {quoted(usual[1])}, the set that most share" if usual else ""
    into.assumed.append(f"Cards list several printings under {table.title(column)}: read the first{where}.")
    return usual


def _add_path(table: Table, wanted: str) -> None:
    """Add the column for a path that has none yet, such as "card_sets[1].set_rarity"."""
    first, *steps = re.findall(r"[^.\[\]/*$]+", wanted) or [""]
    parent = column_called(table.headers, first) if steps else None
    if parent is None or column_called(table.headers, wanted) is not None:
        return
    found = [
        (cells, value) for _, cells in table.rows if (value := _at(cells.get(parent), steps)) is not None
    ]
    if found:
        column = _add_column(table, wanted, parent)
        for cells, value in found:
            cells[column] = value


def _at(value: Any, steps: list[str]) -> Any:
    for step in steps:
        if isinstance(value, list) and re.fullmatch(r"[0-9]{1,6}", step):
            value = value[int(step)] if int(step) < len(value) else None
            continue
        value = value[0] if isinstance(value, list) and value else value
        if not isinstance(value, dict):
            return None
        value = next((inner for key, inner in value.items() if bare(key) == bare(step)), None)
    return value
