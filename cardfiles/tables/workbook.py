"""Excel workbooks (xlsx). Formulas are never worked out: their saved results are read."""

import io
import warnings
from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any

import openpyxl

from cardfiles import limits
from cardfiles.archives import Archive
from cardfiles.cardlist import CardList
from cardfiles.errors import UnreadableFile
from cardfiles.options import Options
from cardfiles.tables.sheets import DAMAGED, Sheet, read_sheet, table_in
from cardfiles.words import quoted

_EXCEL_ROWS = 1_048_576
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
            book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True, keep_links=False)
            sheets = {s.title: Sheet(s.sheet_state == "visible", partial(_rows, s)) for s in book.worksheets}
            table, above = table_in(sheets, options)
    except UnreadableFile:
        raise
    except Exception as error:  # A damaged workbook fails in openpyxl with almost any kind of exception.
        raise UnreadableFile(DAMAGED) from error
    read_sheet("Excel workbook", table, above, options, into)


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


def _rows(sheet: Any) -> Iterator[tuple[int, Sequence[object]]]:
    # Many programs write a wrong size, which would cut rows off.
    sheet.reset_dimensions()
    spanned = 0
    for number, row in enumerate(sheet.iter_rows(values_only=True), 1):
        spanned += len(row)
        limits.at_most(number, _EXCEL_ROWS, "rows")
        limits.at_most(spanned, 10 * limits.VALUES, "cells")
        yield number, row
