"""A table, and which of its columns holds each field of a card."""

import re
from dataclasses import dataclass, field
from itertools import islice

from cardfiles.cardlist import Columns
from cardfiles.errors import UnreadableFile
from cardfiles.fields import as_text
from cardfiles.options import ColumnsNeeded, Options
from cardfiles.pictures import is_picture_file, picture_in
from cardfiles.rarities import is_usual_rarity
from cardfiles.tables.headers import FIELDS, candidates, field_named
from cardfiles.words import bare, folded, quoted, some

# A row's filled cells, by column.
Cells = dict[int, object]
PICTURE_FIELDS = ("picture", "back_picture")


@dataclass
class Table:
    headers: list[str]
    rows: list[tuple[str, Cells]]
    sheets: list[str] = field(default_factory=list)
    sheet: str = ""
    # Spreadsheets have totals, comments and ruled lines among their cards.
    typed_by_hand: bool = True
    # The columns that were taken from inside another's JSON, each with that other column.
    parents: dict[int, int] = field(default_factory=dict)

    def title(self, column: int) -> str:
        return quoted(self.headers[column]) if self.headers[column] else f"column {column + 1}"


def column_called(headers: list[str], wanted: str) -> int | None:
    """Find a column by its header, else by its position from 1. "#3" is always a position."""
    position = re.fullmatch(r"(#?)([0-9]{1,4})", wanted)
    for same in () if position and position[1] else (str.strip, folded, bare):
        for column, header in enumerate(headers):
            if same(wanted) and same(header) == same(wanted):
                return column
    for column, header in enumerate(() if position else headers):
        if wanted and folded(header).endswith(f".{folded(wanted)}"):
            return column
    return int(position[2]) - 1 if position and 0 < int(position[2]) <= len(headers) else None


def map_columns(table: Table, options: Options, columns: Columns) -> None:
    """Fill in `columns.mapping` from the options, then the headers, then the values."""
    listed = some(map(table.title, range(len(table.headers))), 30)
    mapping = columns.mapping
    decided = _map_chosen(table, options, columns, listed)
    doubts = []
    outer = ["" if column in table.parents else header for column, header in enumerate(table.headers)]
    for card_field, found in candidates(outer).items():
        free = [column for column in found if column not in mapping.values()]
        if card_field in PICTURE_FIELDS:
            free = [column for column in free if _share_of_pictures(table, column)]
        if free and card_field not in decided:
            mapping[card_field] = _best(table, free)
            doubts += _doubts(table, card_field, free)
    mapping |= {key: c for key, c in _nested_fields(table, mapping).items() if key not in decided}
    for card_field, by_content in (("rarity", _rarity_by_content), ("picture", _picture_by_content)):
        if card_field not in {*mapping, *decided}:
            mapping |= by_content(table, mapping)
    if "number" not in decided and not _numbers_identify(table, mapping):
        del mapping["number"]
    if doubts:
        raise ColumnsNeeded(doubts[0], columns)
    if "name" not in mapping:
        raise ColumnsNeeded(f"Say which column holds the cards' names. The columns are {listed}.", columns)


def _map_chosen(table: Table, options: Options, columns: Columns, listed: str) -> set[str]:
    """Map the columns that the options name, and return the fields that are thus decided."""
    decided = set()
    for name, header in options.columns.items():
        card_field = field_named(name)
        if not card_field and not header and column_called(table.headers, name) is not None:
            continue
        if not card_field:
            raise UnreadableFile(f"Cards have no field {quoted(name)}. The fields are {', '.join(FIELDS)}.")
        decided.add(card_field)
        if (column := column_called(table.headers, header)) is not None:
            columns.mapping[card_field] = column
        elif header:
            raise ColumnsNeeded(f"There is no column {quoted(header)}. The columns are {listed}.", columns)
    return decided


def _nested_fields(table: Table, mapping: dict[str, int]) -> dict[str, int]:
    """Map the fields inside the one object or list that holds the missing name or rarity."""
    for parent in dict.fromkeys(table.parents.values()):
        inner = [
            header.rpartition(".")[2] if table.parents.get(column) == parent else ""
            for column, header in enumerate(table.headers)
        ]
        found = {key: columns for key, columns in candidates(inner).items() if key not in mapping}
        is_list = any(isinstance(cells.get(parent), list) for _, cells in table.rows[:200])
        if "rarity" not in found and (is_list or "name" not in found):
            continue
        fields = {key: _best(table, columns) for key, columns in found.items()}
        if len(sets := found.get("set", [])) > 1:
            # A "set code" that differs from card to card, such as EMB-001, is the card's number.
            first, second = (len({as_text(cells.get(c)) for _, cells in table.rows}) for c in sets[:2])
            if first > second and 2 * first > len(table.rows):
                fields = ({} if "number" in mapping else {"number": sets[0]}) | fields | {"set": sets[1]}
        return fields
    return {}


def _share_of_pictures(table: Table, column: int) -> float:
    filled = list(islice((cells[column] for _, cells in table.rows if column in cells), 20))
    return sum(bool(picture_in(cell)) for cell in filled) / max(len(filled), 1)


def _picture_by_content(table: Table, mapping: dict[str, int]) -> dict[str, int]:
    for column in range(len(table.headers)):
        texts = [text for _, cells in table.rows[:20] if isinstance(text := cells.get(column), str)]
        if texts and column not in mapping.values() and all(map(is_picture_file, texts)):
            return {"picture": column}
    return {}


def _best(table: Table, columns: list[int]) -> int:
    """Return the best-named column that has anything in it."""
    filled = (column for column in columns if any(column in cells for _, cells in table.rows))
    return next(filled, columns[0])


def _doubts(table: Table, card_field: str, columns: list[int]) -> list[str]:
    """Describe two columns under one header that disagree. A second table beside the first does not count."""
    if card_field not in ("name", "rarity", "code") or len(columns) < 2:
        return []
    one, other = columns[:2]
    if bare(table.headers[one]) != bare(table.headers[other]) or not all(table.headers[one:other]):
        return []
    for place, cells in table.rows:
        if one in cells and other in cells and cells[one] != cells[other]:
            return [
                f"{place}: columns {one + 1} and {other + 1} are both called {table.title(one)}, and differ. "
                f"Say which holds the {card_field}."
            ]
    return []


def _numbers_identify(table: Table, mapping: dict[str, int]) -> bool:
    """Say whether the number column tells cards apart: it may count copies, or hold "Goalkeeper"."""
    if "number" not in mapping or "name" not in mapping:
        return True
    rows = [
        [as_text(cells.get(mapping.get(key, -1))) for key in ("name", "set", "number")]
        for _, cells in table.rows[:500]
        if mapping["number"] in cells
    ]
    names = {name for name, _, _ in rows if name}
    return 2 * len({(set_code, number) for _, set_code, number in rows}) >= len(names)


def _rarity_by_content(table: Table, mapping: dict[str, int]) -> dict[str, int]:
    rows = table.rows[:200]
    for column in range(len(table.headers)):
        usual = sum(is_usual_rarity(as_text(cells.get(column))) for _, cells in rows)
        if column not in mapping.values() and usual > 0.8 * len(rows):
            return {"rarity": column}
    return {}
