"""OpenDocument spreadsheets (ods) and old Excel workbooks (xls), with their formulas' saved results."""

import io
from collections.abc import Iterable, Sequence
from functools import partial
from xml.etree.ElementTree import ParseError

from defusedxml.ElementTree import iterparse
from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from cardfiles import limits
from cardfiles.archives import Archive
from cardfiles.cardlist import CardList
from cardfiles.errors import UnreadableFile
from cardfiles.options import Options
from cardfiles.tables.sheets import DAMAGED, Sheet, read_sheet, table_in

_TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"


def is_open_document(archive: Archive) -> bool:
    return "content.xml" in archive.names


def is_xls(data: bytes) -> bool:
    return data.startswith(b"\xd0\xcf\x11\xe0")


def read_ods(data: bytes, archive: Archive, options: Options, into: CardList) -> None:
    if "mimetype" not in archive.names or b"spreadsheet" not in archive.read("mimetype"):
        raise UnreadableFile("This OpenDocument file is not a spreadsheet. Save the cards as .ods or CSV.")
    try:
        _check_size(archive.read("content.xml"))
    except UnreadableFile:
        raise
    except (ParseError, ValueError, LookupError):
        raise UnreadableFile(DAMAGED) from None
    _read("OpenDocument spreadsheet", data, options, into)


def read_xls(data: bytes, options: Options, into: CardList) -> None:
    _read("Excel 97 workbook", data, options, into)


def _read(kind: str, data: bytes, options: Options, into: CardList) -> None:
    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        sheets = {
            sheet.name: Sheet(sheet.visible == SheetVisibleEnum.Visible, partial(_rows, book, sheet.name))
            for sheet in book.sheets_metadata
            if sheet.typ == SheetTypeEnum.WorkSheet
        }
        table, above = table_in(sheets, options)
    except (UnreadableFile, KeyboardInterrupt, SystemExit):
        raise
    except BaseException as error:  # A panic in calamine's Rust is not an Exception.
        raise UnreadableFile(DAMAGED) from error
    read_sheet(kind, table, above, options, into)


def _rows(book: CalamineWorkbook, name: str) -> Iterable[tuple[int, Sequence[object]]]:
    sheet = book.get_sheet_by_name(name)
    last_row, last_column = sheet.end or (0, 0)
    limits.at_most((last_row + 1) * (last_column + 1), limits.VALUES, "cells")
    return enumerate(sheet.to_python(skip_empty_area=False), 1)


def _check_size(content: bytes) -> None:
    """Count an ods file's cells before calamine lays them out: one tag can repeat a cell a million times."""
    limits.at_most(content.count(b"<"), 3 * limits.VALUES, "XML tags")
    text = limits.Allowance(limits.UNPACKED_BYTES, "characters of card text")
    earlier = rows = columns = width = characters = area = 0
    for _, element in iterparse(io.BytesIO(content)):
        tag = element.tag.removeprefix(_TABLE)
        if tag in ("table-cell", "covered-table-cell"):
            repeats = abs(int(element.get(f"{_TABLE}number-columns-repeated", 1)))
            columns += repeats
            if len(element) or any(key.endswith("value") for key in element.keys()):  # noqa: SIM118
                width = max(width, columns)
                spaces = sum(int(v) for e in element.iter() for k, v in e.items() if k.endswith("}c"))
                characters += repeats * (1 + abs(spaces) + sum(map(len, element.itertext())))
        elif tag == "table-row":
            repeats = abs(int(element.get(f"{_TABLE}number-rows-repeated", 1)))
            rows += repeats
            area = rows * width if characters else area
            limits.at_most(earlier + area, limits.VALUES, "cells")
            text.spend(repeats * characters)
            columns = characters = 0
            element.clear()
        elif tag == "table":
            earlier, rows, width, area = earlier + area, 0, 0, 0
