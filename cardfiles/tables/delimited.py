"""CSV and TSV, with any usual separator."""

import csv
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from cardfiles import limits
from cardfiles.cardlist import CardList
from cardfiles.errors import UnreadableFile
from cardfiles.options import Options
from cardfiles.tables.grid import Grid, find_header, grid_of, table_of
from cardfiles.tables.headers import candidates
from cardfiles.tables.table import Table, read_table
from cardfiles.words import quoted

_SEPARATORS = {",": "commas", "\t": "tabs", ";": "semicolons", "|": "bars", ":": "colons", "~": "tildes"}
_DECLARED = re.compile(r'"?sep=(.)"?\s*', re.IGNORECASE)
_LONGEST_LINE = 200_000
_DECIMAL_COMMA = re.compile(r"-?[0-9.]{1,15},[0-9]{1,2}")
_SHORT = ("name", "rarity", "code", "set", "number")


def likeness(lines: list[str], options: Options) -> tuple[int, bool]:
    """Say how like a table the lines are: headers recognised, and whether the rows are evenly split."""
    recognised, regular, width = _fit(lines, _separator(lines, options), options)
    return recognised, regular > 0.7 and width > 1


def read_delimited(lines: list[str], options: Options, into: CardList) -> None:
    separator = _separator(lines, options)
    into.formats.append(f"table separated by {_SEPARATORS.get(separator, quoted(separator))}")
    table, above = table_of(grid_of(_records(lines, separator)), options)
    for number in above:
        into.skip(f"Row {number}", "it is above the header")
    into.decimal_commas = separator != "," and any(
        _DECIMAL_COMMA.fullmatch(str(cell)) for _, cells in table.rows for cell in cells.values()
    )
    _refuse_swallowed_rows(table, separator)
    if options.header_row != 0:
        _refuse_shifted_rows(table, lines, separator)
    read_table(table, options, into)


def _separator(lines: list[str], options: Options) -> str:
    if declared := _DECLARED.fullmatch(lines[0]):
        return declared[1] if declared[1] != '"' else ","
    return max(_SEPARATORS, key=lambda separator: _fit(lines, separator, options))


def _fit(lines: list[str], separator: str, options: Options) -> tuple[int, float, int]:
    """Score a separator: headers recognised, the share of rows of one width, and that width."""
    records: list[tuple[int, list[str]]] = []
    grid: Grid = []
    with suppress(UnreadableFile):
        for record in islice((r for r in _records(lines, separator) if any(r[1])), 100):
            records.append(record)
    with suppress(UnreadableFile):
        grid = grid_of(records)
    widths = Counter(len(row) for _, row in records if len(row) > 1).most_common(1)
    width, rows = widths[0] if widths else (1, 0)
    header, recognised = find_header(grid, options)
    # Under the wrong separator, "Name (EN);Rarity" is one cell that passes for a name.
    if recognised == 1 and len(grid[header][1]) == 1 and re.search(r"[,;\t|]", str(grid[header][1])):
        recognised = 0
    if separator in ":~" and recognised < 2:
        return 0, 0, 0
    return (
        recognised,
        rows / max(len(records), 1) if recognised != 1 else _regular(records, grid[header][0]),
        width,
    )


def _regular(records: list[tuple[int, list[str]]], header: int) -> float:
    width = next(len(row) for number, row in records if number == header)
    return sum(len(row) == width for _, row in records) / len(records)


def _records(lines: list[str], separator: str) -> Iterator[tuple[int, list[str]]]:
    """Yield each record with its row number, as a spreadsheet would number it."""
    position = 1 if _DECLARED.fullmatch(lines[0]) else 0
    number = 0
    while position < len(lines):
        line, used = lines[position], 1
        number += 1
        limits.at_most(len(line), _LONGEST_LINE, "characters in one line")
        if '"' in line:
            row, used = _quoted_record(lines, position, separator, number)
        else:
            row = line.split(separator)
        position += used
        if line:
            yield number, row


def _quoted_record(lines: list[str], start: int, separator: str, number: int) -> tuple[list[str], int]:
    following = (lines[index] + "\n" for index in range(start, len(lines)))
    reader = csv.reader(following, delimiter=separator, skipinitialspace=separator != " ", strict=True)
    with suppress(csv.Error):
        return next(reader), reader.line_num
    line = lines[start]
    # Tab-separated files are often written with no quoting at all: a quote is then just a character.
    if separator == "\t":
        return line.split(separator), 1
    if '\\"' in line:
        with suppress(csv.Error):
            return next(csv.reader([line], delimiter=separator, escapechar="\\", strict=True)), 1
    if line.count('"') % 2 == 0:
        return _loosely_quoted(line, separator), 1
    raise UnreadableFile(f"Row {number}: a quotation mark opens a cell and is never closed.")


def _loosely_quoted(line: str, separator: str) -> list[str]:
    """Split a line with stray quotes: `"Big" Bob,Rare` keeps them, and `"Bob" ,Rare` loses them."""
    cells: list[str] = []
    quotes = 0
    for part in line.split(separator):
        if quotes % 2:
            cells[-1] += separator + part
        else:
            cells.append(part)
            quotes = 0
        quotes += part.count('"') if cells[-1].lstrip().startswith('"') else 0
    return [c[1:-1].replace('""', '"') if re.fullmatch(r'".*"', c) else c for c in map(str.strip, cells)]


def _refuse_swallowed_rows(table: Table, separator: str) -> None:
    """Refuse a cell that runs from one stray quotation mark to another, over the rows between them."""
    width = sum(map(bool, table.headers))
    start = next((column for column, header in enumerate(table.headers) if header), 0)
    one_line_columns = {c for key, found in candidates(table.headers).items() if key in _SHORT for c in found}
    for place, cells in table.rows if width > 1 else ():
        for column, cell in cells.items():
            if "\n" not in str(cell):
                continue
            first, *rest = str(cell).split("\n")
            # Sentences have a space after each comma, and rows do not.
            breaks = [len(re.findall(rf"{re.escape(separator)}(?! )", line)) for line in (first, *rest)]
            before = column - start
            whole_rows = breaks == [width - 1 - before, *[width - 1] * (len(rest) - 1), before]
            if whole_rows and (column in one_line_columns or width > 2):
                raise UnreadableFile(
                    f"{place}: a quotation mark opens a cell, which then runs on into the rows below."
                )


def _refuse_shifted_rows(table: Table, lines: list[str], separator: str) -> None:
    """Refuse a row longer than the header: an unquoted separator has put its later cells out of place."""
    if not table.rows:
        return
    first = int(table.rows[0][0].removeprefix("Row "))
    width = 0
    for number, row in _records(lines, separator):
        if number >= first:
            break
        width = len(row) if any(cell.strip() for cell in row) else width
    for place, cells in table.rows:
        if max(cells) >= width and not str(cells.get(0)).startswith(("# ", "//")):
            raise UnreadableFile(
                f"{place} has {max(cells) + 1} cells, but the header has {width}. "
                f"Put quotation marks round any cell that contains {_SEPARATORS.get(separator, separator)}."
            )
