"""Card files for tests: the samples in tests/cardfiles, and small ones built on the spot."""

import io
import zipfile
from pathlib import Path

import openpyxl

from cardfiles.cardlist import Known
from cardfiles.options import Options
from cardfiles.reading import read_card_file

SAMPLES = Path(__file__).parents[1] / "cardfiles" / "samples"


def sample(name):
    return (SAMPLES / name).read_bytes()


def read(content, known=None, **options):
    return read_card_file(
        content.encode() if isinstance(content, str) else content, Options(**options), known
    )


def game_with(*names):
    """What a game would have after importing these samples, one after another."""
    known = Known()
    for name in names:
        cards = read(sample(name), known)
        known = Known(cards.all_cards(), known.packs | cards.packs, known.boxes | cards.boxes)
    return known


def zipped(files):
    with zipfile.ZipFile(data := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


def workbook(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(data := io.BytesIO())
    return data.getvalue()


def names_and_rarities(cards):
    return [(card["name"], card.get("rarity")) for card in cards.cards.values()]


def reported(cards):
    return "\n".join(cards.assumed + cards.warnings + cards.unsupported)


def tiers(pack):
    """Each tier's card codes with their weights."""
    return {tier["name"]: {e["card"]: e.get("weight", 1) for e in tier["entries"]} for tier in pack["tiers"]}
