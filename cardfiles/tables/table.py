"""Turns a table's rows into cards."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection

from cardfiles.attributes import spread
from cardfiles.cardlist import CardList, Columns
from cardfiles.fields import LONGEST, as_text
from cardfiles.markup import without_markup
from cardfiles.options import Options
from cardfiles.pictures import picture_in, pictures_of_faces
from cardfiles.products.pocket import add_pools
from cardfiles.tables.columns import PICTURE_FIELDS, Cells, Table, column_called, map_columns
from cardfiles.tables.headers import FIELDS, field_named
from cardfiles.words import bare, folded, one_line

__all__ = ["Cells", "Table", "column_called", "read_table"]

_SAMPLE_ROWS = 5
_TOTALS = {"total", "totals", "grandtotal", "subtotal", "sum", "summe", "gesamt", "totaux", "totales"}
_RULED = re.compile(r"[-=_*:+─—\s]+")
# These fields do not hold their cell as it is, so their columns are attributes too.
_KEPT_TOO = ("subtitle", *PICTURE_FIELDS)


def read_table(table: Table, options: Options, into: CardList) -> None:
    sample = [
        [_shown(cells.get(column)) for column in range(len(table.headers))]
        for _, cells in table.rows[:_SAMPLE_ROWS]
    ]
    into.columns = columns = Columns(table.headers, {}, sample, table.sheets, table.sheet)
    map_columns(table, options, columns)
    mapping = columns.mapping
    _prefer_usual_spellings(table, mapping, into)
    into.titles |= {key: table.headers[mapping[key]] or key for key in ("cost", "power") if key in mapping}
    kept = _attribute_columns(table, mapping, options)
    boards = [
        column for column, header in enumerate(table.headers) if bare(header) in ("maybeboard", "board")
    ]
    pools: dict[str, list[str]] = defaultdict(list)
    for place, cells in table.rows:
        if reason := (table.typed_by_hand and _not_a_card(table, cells, mapping)) or _set_aside(
            cells, boards
        ):
            into.skip(place, reason)
            continue
        values = _values(place, cells, mapping, into)
        if code := into.add(place, values, _extras(table, cells, mapping, kept)):
            pools[code] += _pack_names(values["packs"]) if "packs" in values else []
    _report_columns(table, mapping, pools, into)
    if any(pools.values()):
        add_pools(pools, into)


def _shown(cell: object) -> str:
    return one_line((picture_in(cell) or as_text(cell))[:80])


def _report_columns(table: Table, mapping: dict[str, int], codes: Collection[str], into: CardList) -> None:
    read = ", ".join(f"{name} from {table.title(mapping[name])}" for name in FIELDS if name in mapping)
    into.assumed.append(f"Read {read}.")
    words = {"id": "their id", "number": "number", "name": "name"}
    cards = [(into.identities[code].by, into.cards[code]) for code in codes]
    if any(by == "number" and card.get("set") for by, card in cards):
        words["number"] = "set and number"
    names = [folded(card["name"]) for by, card in cards if by == "name"]
    if len(set(names)) < len(names):
        words["name"] = "name, and by their set or other cells where a name repeats"
    ways = Counter(words[by] for by, _ in cards)
    listed = [way if len(ways) == 1 else f"{way} ({count:,})" for way, count in ways.items()]
    if listed:
        into.assumed.append(f"Cards are identified by {' or by '.join(listed)}.")


def _attribute_columns(table: Table, mapping: dict[str, int], options: Options) -> dict[int, str]:
    """Name the attribute of each column that no field holds whole."""
    unwanted = [name for name, header in options.columns.items() if not header and not field_named(name)]
    left_out = {column_called(table.headers, name) for name in unwanted}
    held = {column for key, column in mapping.items() if key not in _KEPT_TOO}
    if "packs" in mapping and not any(_pack_names(cells.get(mapping["packs"])) for _, cells in table.rows):
        held.discard(mapping["packs"])
    if "kind" in mapping and any(
        bare(as_text(cells.get(mapping["kind"]))) not in ("", "card", "token") for _, cells in table.rows
    ):
        held.discard(mapping["kind"])
    held -= set(table.parents.values())
    names: dict[int, str] = {}
    for column, header in enumerate(table.headers):
        if column not in held and column not in left_out and column not in table.parents:
            name = header or f"Column {column + 1}"
            taken = name in names.values() or any(c != column and table.headers[c] == name for c in held)
            names[column] = f"{name} ({column + 1})" if taken else name
    return names


def _extras(table: Table, cells: Cells, mapping: dict[str, int], kept: dict[int, str]) -> dict[str, object]:
    """Return a row's cells by attribute. Of an object that a field was read from, only the rest is kept."""
    extras: dict[str, object] = {}
    for column, name in kept.items():
        if (value := cells.get(column)) is None:
            continue
        is_field = column in mapping.values() and column != mapping.get("picture")
        if not isinstance(value, dict):
            if not (is_field and isinstance(value, str) and column in table.parents.values()):
                extras[name] = value
            continue
        read = {table.headers[c] for c in mapping.values() if table.parents.get(c) == column}
        if read or is_field:
            shown = as_text(value) if is_field else None
            extras |= {p: v for p, v in spread(name, value).items() if p not in read and as_text(v) != shown}
        else:
            extras[name] = value
    return extras


def _values(place: str, cells: Cells, mapping: dict[str, int], into: CardList) -> dict[str, object]:
    values = {name: cells.get(column) for name, column in mapping.items()}
    for key in ("text", "flavour", "ability"):
        text = values.get(key)
        text = as_text(text) if isinstance(text, list) else text
        if isinstance(text, str) and (plain := without_markup(text)) != text:
            values[key] = plain
            into.note(f"Formatting such as <b> was removed from the {key}", place)
    lists = [cell for cell in cells.values() if isinstance(cell, list)]
    faces = next(filter(None, map(pictures_of_faces, lists)), ("", ""))
    for key, face in zip(PICTURE_FIELDS, faces, strict=True):
        if key in values or face:
            values[key] = picture_in(values.get(key)) or face
    return values


def _set_aside(cells: Cells, boards: list[int]) -> str:
    maybe = any(
        bare(as_text(cells.get(column))) in ("true", "yes", "maybe", "maybeboard") for column in boards
    )
    return "it is on the maybeboard" if maybe else ""


def _prefer_usual_spellings(table: Table, mapping: dict[str, int], into: CardList) -> None:
    """Spell each rarity and set as most rows do, whatever the first row says."""
    spellings = Counter(one_line(as_text(cells.get(mapping.get("rarity", -1)))) for _, cells in table.rows)
    for spelling, rows in spellings.most_common(20):
        if rows > 1 and len(spelling) <= LONGEST["rarity"]:
            into.spelling(spelling.removesuffix("."))
    sets = Counter(as_text(cells.get(mapping.get("set", -1))) for _, cells in table.rows)
    for name, _ in sets.most_common():
        into.set_spelling(one_line(name))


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


def _pack_names(value: object) -> list[str]:
    """List the boosters that a cell names. A number is a count of packs, not a name."""
    parts = value if isinstance(value, list) else re.split(r"[,;|]", as_text(value))
    names = (one_line(as_text(part.get("name") if isinstance(part, dict) else part)) for part in parts)
    return [name for name in names if any(char.isalpha() for char in name)]
