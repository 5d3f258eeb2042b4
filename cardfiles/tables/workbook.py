"""Excel workbooks (xlsx). Formulas are never worked out: their saved results are read."""

import io
import warnings
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Any

import openpyxl

from cardfiles import limits
from cardfiles.archives import Archive
from cardfiles.cardlist import CardList
from cardfiles.errors import UnreadableFile
from cardfiles.options import Options
from cardfiles.tables.grid import HEADER_WITHIN, Grid, find_header, grid_of, table_of
from cardfiles.tables.table import column_called, read_table
from cardfiles.words import quoted, some

_EXCEL_ROWS = 1_048_576
_MOST_SHEETS = 200
# openpyxl holds these parts whole, at some hundred bytes for each tag.
_MOST_TAGS = {"sheet": 3 * limits.VALUES, "strings": 1_500_000, "other": 300_000}


def is_workbook(archive: Archive) -> bool:
    return "[Content_Types].xml" in archive.names and any(name.startswith("xl/") for name in archive.names)


def read_workbook(data: bytes, archive: Archive, options: Options, into: CardList) -> None:
    _check_parts(archive)
    try:
        with warnings.catch_warnings():
            # It warns of each feature that it would lose on saving, and we save nothing.
            warnings.simplefilter("ignore")
            names, chosen, grid = _open(data, options)
    except UnreadableFile:
        raise
    except Exception as error:  # A damaged workbook fails in openpyxl with almost any kind of exception.
        raise UnreadableFile("The workbook is damaged. Open it and save it again as .xlsx or CSV.") from error
    into.formats.append("Excel workbook")
    if len(names) > 1:
        others = some(quoted(name) for name in names if name != chosen)
        into.assumed.append(f"Read the sheet {quoted(chosen)}, and not {others}.")
    table, above = table_of(grid, options)
    table.sheets, table.sheet = names, chosen
    for number in above:
        into.skip(f"Row {number}", "it is above the header")
    read_table(table, options, into)


def _check_parts(archive: Archive) -> None:
    for name in archive.names:
        part = archive.read(name)
        if name.endswith((".xml", ".rels")):
            kind = "sheet" if "worksheets/" in name else "strings" if "sharedStrings" in name else "other"
            limits.at_most(part.count(b"<"), _MOST_TAGS[kind], f"XML tags in {quoted(name)}")
            # A row is built whole before we see it.
            if kind == "sheet" and any(
                len(row) > 2 * limits.MEGABYTE for row in part.split(b"row>", _EXCEL_ROWS)
            ):
                raise UnreadableFile(f"A row in {quoted(name)} is larger than 2 MB, which is the limit.")


def _open(data: bytes, options: Options) -> tuple[list[str], str, Grid]:
    book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True, keep_links=False)
    sheets = {sheet.title: sheet for sheet in book.worksheets}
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
    return names, chosen, grid_of(_rows(sheets[chosen]))


def _promise(sheet: Any, options: Options) -> tuple[bool, int, bool]:
    """The first visible sheet that looks like a card list wins, over a cover or a page of notes."""
    top = grid_of(islice(_rows(sheet), HEADER_WITHIN))
    return sheet.sheet_state == "visible", min(find_header(top, options)[1], 2), len(top) > 1


def _rows(sheet: Any) -> Iterator[tuple[int, Sequence[object]]]:
    # Many programs write a wrong size, which would cut rows off.
    sheet.reset_dimensions()
    spanned = 0
    for number, row in enumerate(sheet.iter_rows(values_only=True), 1):
        spanned += len(row)
        limits.at_most(number, _EXCEL_ROWS, "rows")
        limits.at_most(spanned, 10 * limits.VALUES, "cells")
        yield number, row
