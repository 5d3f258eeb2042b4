"""Finds the header in a grid of cells, under whatever title or notes stand above it."""

from collections import Counter
from collections.abc import Iterable, Sequence

from cardfiles import limits
from cardfiles.errors import UnreadableFile
from cardfiles.fields import as_text
from cardfiles.options import Options
from cardfiles.tables.columns import PICTURE_FIELDS, Cells, Table
from cardfiles.tables.headers import candidates
from cardfiles.words import bare, one_line

# Rows that are not empty, each with its number in the file.
Grid = list[tuple[int, Cells]]
HEADER_WITHIN = 50


def grid_of(rows: Iterable[tuple[int, Sequence[object]]]) -> Grid:
    grid, values = [], 0
    for number, row in rows:
        cells: Cells = {
            column: value
            for column, value in enumerate(row)
            if value is not None and (not isinstance(value, str) or value.strip())
        }
        if cells:
            grid.append((number, cells))
            values += len(cells)
            limits.at_most(max(cells) + 1, limits.COLUMNS, "columns")
            limits.at_most(len(grid) - HEADER_WITHIN, limits.ROWS, "rows")
            limits.at_most(values, limits.VALUES, "cells")
    return grid


def find_header(grid: Grid, options: Options) -> tuple[int, int]:
    """Return the header's index in the grid, and how many of its cells were recognised."""
    top = grid[:HEADER_WITHIN]
    wanted = {bare(header) for header in options.columns.values() if not header.lstrip("#").isdigit()} - {""}
    widths = Counter(len(cells) for _, cells in top)
    usual = max(widths, key=lambda width: (widths[width], width), default=0)
    first_full = next((index for index, (_, cells) in enumerate(top) if len(cells) >= usual), 0)
    scores = []
    for index, (_, cells) in enumerate(top):
        texts = _texts(cells)
        fields = candidates(texts).keys() - PICTURE_FIELDS  # "Art" and "Back" could be any cell
        score = len(fields) + 2 * len(wanted.intersection(map(bare, texts)))
        # A lone familiar word proves little in a title, or far down among the cards.
        if score == 1 and (len(cells) < usual / 2 or index > first_full):
            score = 0
        scores.append((score, len(cells) if score else 0, -index))
    score, _, index = max(scores, default=(0, 0, 0))
    return (-index, score) if score else (first_full, 0)


def table_of(grid: Grid, options: Options) -> tuple[Table, list[int]]:
    """Return the table under the header, and the numbers of the rows above it."""
    if not grid:
        raise UnreadableFile("The file is empty.")
    width = max(max(cells) for _, cells in grid) + 1
    rows = [(f"Row {number}", cells) for number, cells in grid]
    if options.header_row == 0:
        return Table([""] * width, rows), []
    numbers = [number for number, _ in grid]
    if options.header_row is None:
        index = find_header(grid, options)[0]
    elif options.header_row in numbers:
        index = numbers.index(options.header_row)
    else:
        raise UnreadableFile(f"Row {options.header_row} is empty, so it cannot be the header.")
    headers = _texts(grid[index][1])
    return Table(headers + [""] * (width - len(headers)), rows[index + 1 :]), numbers[:index]


def _texts(cells: Cells) -> list[str]:
    return [one_line(as_text(cells.get(column))[:200]) for column in range(max(cells) + 1)]
