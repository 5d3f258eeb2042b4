"""What a person may say about a file, where its content leaves doubt."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from cardfiles.cardlist import Columns
from cardfiles.errors import UnreadableFile


@dataclass(frozen=True)
class Options:
    # Card field to header, path inside JSON, or position from 1. An empty value leaves the field unread.
    # A header in place of the field, with an empty value, leaves that column out of the attributes.
    columns: Mapping[str, str] = field(default_factory=dict)
    sheet: str = ""
    # Counted from 1; 0 says that there is no header.
    header_row: int | None = None
    encoding: str = ""
    # Foil sheets deal foil variants, which are added as cards, in place of the ordinary cards.
    foils: bool = False
    # Later printings of a card become variants of the first.
    link_printings: bool = False


class ColumnsNeeded(UnreadableFile):
    """The file is a table, which cannot be read with the columns as they are mapped."""

    def __init__(self, message: str, columns: Columns) -> None:
        super().__init__(message)
        self.columns = columns
