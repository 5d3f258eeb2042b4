"""Picks the sheet of a workbook that holds the cards, whichever program saved it."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import islice
from typing import NamedTuple

from cardfiles import limits
from cardfiles.cardlist import CardList
from cardfiles.errors import UnreadableFile
from cardfiles.options import Options
from cardfiles.tables.columns import Table, column_called
from cardfiles.tables.grid import HEADER_WITHIN, find_header, grid_of, table_of
from cardfiles.tables.table import read_table
from cardfiles.words import quoted, some

DAMAGED = "The workbook is damaged or locked with a password. Open it and save it again as .xlsx or CSV."
_MOST_SHEETS = 200


class Sheet(NamedTuple):
    visible: bool
    numbered_rows: Callable[[], Iterable[tuple[int, Sequence[object]]]]


def table_in(sheets: Mapping[str, Sheet], options: Options) -> tuple[Table, list[int]]:
    """Return the table on the chosen or likeliest sheet, and the numbers of the rows above its header."""
    limits.at_most(len(sheets), _MOST_SHEETS, "sheets")
    names = list(sheets)
    if options.sheet:
        index = column_called(names, options.sheet)
        if index is None:
            listed = some(map(quoted, names), 30)
            raise UnreadableFile(f"There is no sheet {quoted(options.sheet)}. The sheets are {listed}.")
        chosen = names[index]
    else:
        chosen = max(names, key=lambda name: _promise(sheets[name], options))
    table, above = table_of(grid_of(sheets[chosen].numbered_rows()), options)
    table.sheets, table.sheet = names, chosen
    return table, above


def read_sheet(kind: str, table: Table, above: list[int], options: Options, into: CardList) -> None:
    into.formats.append(kind)
    if others := some(quoted(name) for name in table.sheets if name != table.sheet):
        into.assumed.append(f"Read the sheet {quoted(table.sheet)}, and not {others}.")
    for number in above:
        into.skip(f"Row {number}", "it is above the header")
    read_table(table, options, into)


def _promise(sheet: Sheet, options: Options) -> tuple[bool, int, bool]:
    """Score a sheet, so that the first visible card list wins over a cover or a page of notes."""
    top = grid_of(islice(sheet.numbered_rows(), HEADER_WITHIN))
    return sheet.visible, min(find_header(top, options)[1], 2), len(top) > 1
