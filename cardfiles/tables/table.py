"""Turns a table's rows into cards."""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass, field

from cardfiles.cardlist import CardList, Columns
from cardfiles.errors import UnreadableFile
from cardfiles.fields import LONGEST, as_text
from cardfiles.options import ColumnsNeeded, Options
from cardfiles.products.pocket import add_pools
from cardfiles.rarities import is_usual_rarity
from cardfiles.tables.headers import FIELDS, candidates, field_named
from cardfiles.words import bare, folded, one_line, quoted, some

# A row's filled cells, by column.
Cells = dict[int, object]
_SAMPLE_ROWS = 5
_TOTALS = {"total", "totals", "grandtotal", "subtotal", "sum", "summe", "gesamt", "totaux", "totales"}
_RULED = re.compile(r"[-=_*:+─—\s]+")
_MARKUP = re.compile(r"</?(?:b|i|u|em|strong|p|span)>|^\[x\]", re.IGNORECASE)


@dataclass
class Table:
    headers: list[str]
    rows: list[tuple[str, Cells]]
    sheets: list[str] = field(default_factory=list)
    sheet: str = ""
    # Spreadsheets have totals, comments and ruled lines among their cards; JSON has markup in its text.
    typed_by_hand: bool = True

    def title(self, column: int) -> str:
        return quoted(self.headers[column]) if self.headers[column] else f"column {column + 1}"


def read_table(table: Table, options: Options, into: CardList) -> None:
    sample = [
        [one_line(as_text(cells.get(column))[:80]) for column in range(len(table.headers))]
        for _, cells in table.rows[:_SAMPLE_ROWS]
    ]
    into.columns = columns = Columns(table.headers, {}, sample, table.sheets, table.sheet)
    _map_columns(table, options, columns)
    mapping = columns.mapping
    _report_columns(table, mapping, into)
    _prefer_usual_spellings(table, mapping, into)
    pools: dict[str, list[str]] = defaultdict(list)
    for place, cells in table.rows:
        values = {name: cells.get(column) for name, column in mapping.items()}
        if table.typed_by_hand and (reason := _not_a_card(table, cells, mapping)):
            into.skip(place, reason)
            continue
        if not table.typed_by_hand:
            _strip_markup(place, values, into)
        if code := into.add(place, values):
            pools[code] += _pack_names(values.get("packs"))
    if any(pools.values()):
        add_pools(pools, into)


def column_called(headers: list[str], wanted: str) -> int | None:
    """A column by its header, else by its position from 1. "#3" is always a position."""
    position = re.fullmatch(r"(#?)([0-9]{1,4})", wanted)
    for same in () if position and position[1] else (str.strip, folded, bare):
        for column, header in enumerate(headers):
            if same(wanted) and same(header) == same(wanted):
                return column
    return int(position[2]) - 1 if position and 0 < int(position[2]) <= len(headers) else None


def _map_columns(table: Table, options: Options, columns: Columns) -> None:
    listed = some(map(table.title, range(len(table.headers))), 30)
    mapping, decided = columns.mapping, set()
    for name, header in options.columns.items():
        card_field = field_named(name)
        if not card_field:
            raise UnreadableFile(f"Cards have no field {quoted(name)}. The fields are {', '.join(FIELDS)}.")
        decided.add(card_field)
        if (column := column_called(table.headers, header)) is not None:
            mapping[card_field] = column
        elif header:
            raise ColumnsNeeded(f"There is no column {quoted(header)}. The columns are {listed}.", columns)
    doubts = []
    for card_field, found in candidates(table.headers).items():
        free = [column for column in found if column not in mapping.values()]
        if free and card_field not in decided:
            mapping[card_field] = _best(table, free)
            doubts += _doubts(table, card_field, free)
    if "rarity" not in {*mapping, *decided}:
        mapping |= _rarity_by_content(table, mapping)
    if "number" not in decided and not _numbers_identify(table, mapping):
        del mapping["number"]
    if doubts:
        raise ColumnsNeeded(doubts[0], columns)
    if "name" not in mapping:
        raise ColumnsNeeded(f"Say which column holds the cards' names. The columns are {listed}.", columns)


def _best(table: Table, columns: list[int]) -> int:
    """The best-named column that has anything in it."""
    filled = (column for column in columns if any(column in cells for _, cells in table.rows))
    return next(filled, columns[0])


def _doubts(table: Table, card_field: str, columns: list[int]) -> list[str]:
    """Two columns under one header that disagree. A second table beside the first does not count."""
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
    """A column called Number may count copies, and one called Position may hold "Goalkeeper"."""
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


def _report_columns(table: Table, mapping: dict[str, int], into: CardList) -> None:
    read = ", ".join(f"{name} from {table.title(mapping[name])}" for name in FIELDS if name in mapping)
    into.assumed.append(f"Read {read}.")
    by = "their id" if "code" in mapping else "set and number" if "number" in mapping else "name"
    into.assumed.append(f"Cards are identified by {by}.")
    unread = [c for c, header in enumerate(table.headers) if header and c not in mapping.values()]
    if unread:
        into.assumed.append(f"Not read: {some(map(table.title, unread), 20)}.")


def _prefer_usual_spellings(table: Table, mapping: dict[str, int], into: CardList) -> None:
    """One "COMMON" in the first row does not name the rarity for a hundred "Common"."""
    spellings = Counter(one_line(as_text(cells.get(mapping.get("rarity", -1)))) for _, cells in table.rows)
    for spelling, rows in spellings.most_common(20):
        if rows > 1 and len(spelling) <= LONGEST["rarity"]:
            into.spelling(spelling.removesuffix("."))


def _not_a_card(table: Table, cells: Cells, mapping: dict[str, int]) -> str:
    first = as_text(next(iter(cells.values()), ""))
    name, rarity = (as_text(cells.get(mapping.get(key, -1))) for key in ("name", "rarity"))
    if _RULED.fullmatch(first) and all(_RULED.fullmatch(as_text(cell)) for cell in cells.values()):
        return "it is a ruled line"
    if first.startswith(("# ", "//")) and 0 in cells and (len(cells) == 1 or not rarity):
        return "it is a comment"
    heading = table.headers[mapping["name"]]
    if heading and name == heading and all(as_text(cells[c]) in table.headers for c in cells):
        return "it repeats the header"
    if (
        len(first) < 15
        and bare(first) in _TOTALS
        and "rarity" in mapping
        and not rarity.strip("0123456789.,")
    ):
        return "it is a total"
    return ""


def _strip_markup(place: str, values: dict[str, object], into: CardList) -> None:
    for key in ("text", "flavour"):
        text = values.get(key)
        if isinstance(text, str) and _MARKUP.search(text):
            values[key] = _MARKUP.sub("", text)
            into.note(f"Formatting such as <b> was removed from the {key}", place)


def _pack_names(value: object) -> list[str]:
    """A list of boosters, or one cell of them. A number is a count of packs, not a name."""
    parts = value if isinstance(value, list) else re.split(r"[,;|]", as_text(value))
    names = (one_line(as_text(part.get("name") if isinstance(part, dict) else part)) for part in parts)
    return [name for name in names if any(char.isalpha() for char in name)]
