"""A collection as a CSV file."""

import csv
import io
from collections.abc import Iterable

from collecting.binder.contents import Pocket

COLUMNS = ("code", "name", "set", "number", "rarity", "style", "type", "copies", "wished")
STARTS_A_FORMULA = tuple("=+-@＝＋－＠")


def as_csv(pockets: Iterable[Pocket]) -> bytes:
    """Write the cards as CSV, with the byte order mark without which Excel misreads all but ASCII."""
    file = io.StringIO()
    writer = csv.writer(file, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(COLUMNS)
    for face, copies, _owned, wished in pockets:
        texts = (face.code, face.name, face.set, face.number, face.rarity.name, face.style, face.type)
        writer.writerow([*map(as_text, texts), copies, "yes" if wished else ""])
    return file.getvalue().encode("utf-8-sig")


def as_text(cell: str) -> str:
    risky = cell.lstrip().startswith(STARTS_A_FORMULA) or cell.startswith(("\t", "\r", "\n"))
    return f"'{cell}" if risky else cell
