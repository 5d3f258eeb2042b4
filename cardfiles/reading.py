"""Finds a file's format from its content, and reads it."""

import re

from cardfiles import limits
from cardfiles.archives import Archive, gunzip, is_gzip, is_zip
from cardfiles.cardlist import CardList, Known
from cardfiles.errors import UnreadableFile
from cardfiles.loose_json import parse_json
from cardfiles.options import ColumnsNeeded, Options
from cardfiles.products import card_xml, draftmancer, forge, lua, mtgjson, pocket
from cardfiles.tables import delimited, other_workbooks, workbook
from cardfiles.tables.records import read_records
from cardfiles.text import decode_with_guess, unfenced
from cardfiles.variants import link_printings
from cardfiles.words import quoted, some

_OTHER_KINDS = {
    b"%PDF": "This is a PDF. Export the card list as CSV, xlsx or JSON.",
    b"\x89PNG": "This is an image, not a card list.",
    b"\xff\xd8\xff": "This is an image, not a card list.",
}
_JSON = re.compile(
    r'(?:\s++|(?://|#)[^\n]*+|/\*(?:[^*]|\*(?!/))*+\*/)*+(?:\{|\[\s*+(?:[\[{"\]\d/-]|null|true|\Z))'
)
_CARD_FILES = (".csv", ".tsv", ".json", ".jsonl", ".lua", ".txt", ".xlsx", ".xls", ".ods", ".xml", ".gz")
_MOST_CARD_FILES = 500


def read_card_file(data: bytes, options: Options | None = None, known: Known | None = None) -> CardList:
    """Read any supported file. Raises UnreadableFile, with the place and the cause, if it cannot."""
    limits.check_size(len(data))
    options, cards = options or Options(), CardList(known)
    cards.deals_foils = options.foils
    try:
        _read(gunzip(data) if is_gzip(data) else data, options, cards)
    except UnreadableFile as error:
        if cards.columns and type(error) is UnreadableFile:
            # Another choice of columns or sheet may mend it.
            raise ColumnsNeeded(str(error), cards.columns) from None
        raise
    cards.set_attributes()
    if cards.attribute_names:
        cards.assumed.append(f"Kept as attributes: {some(map(quoted, cards.attribute_names), 20)}.")
    link_printings(cards, options.link_printings)
    return cards


def _read(data: bytes, options: Options, cards: CardList) -> None:
    archive = Archive(data) if is_zip(data) else None
    if archive and not (workbook.is_workbook(archive) or other_workbooks.is_open_document(archive)):
        _read_zip(archive, options, cards)
    elif config := _read_one(data, options, cards):
        lua.read_lua({"": config}, cards)
    if not (cards.cards or cards.packs or cards.boxes):
        skipped = f" {cards.rows[0].place} was skipped: {cards.rows[0].reason}." if cards.rows else ""
        raise UnreadableFile(f"The file has no cards.{skipped}")


def _read_one(data: bytes, options: Options, into: CardList) -> str | None:
    """Read one file, unless it is Lua: that text is returned, to be read with any other configs."""
    if is_zip(data):
        archive = Archive(data)
        if other_workbooks.is_open_document(archive):
            other_workbooks.read_ods(data, archive, options, into)
        elif workbook.is_workbook(archive):
            workbook.read_workbook(data, archive, options, into)
        else:
            raise UnreadableFile("A zip inside a zip is not read.")
        return None
    if other_workbooks.is_xls(data):
        other_workbooks.read_xls(data, options, into)
        return None
    text = _text(data, options, into)
    if re.match(r"\s*<[?!a-zA-Z]", text):
        card_xml.read_xml(text, options, into)
        return None
    if _JSON.match(text) and not draftmancer.has_sections(text[:1000].splitlines()):
        _read_json(text, options, into)
        return None
    lines = limits.lines_of(text)
    if forge.is_edition(lines):
        forge.read_edition(lines, into)
    elif lua.is_lua(text):
        return text
    elif _is_card_lines(lines, options):
        draftmancer.read_draftmancer(lines, into)
    else:
        delimited.read_delimited(lines, options, into)
    return None


def _text(data: bytes, options: Options, into: CardList) -> str:
    if refusal := next((message for start, message in _OTHER_KINDS.items() if data.startswith(start)), None):
        raise UnreadableFile(refusal)
    text, guess = decode_with_guess(data, options.encoding)
    if guess:
        into.assumed.append(f"{into.source}The text is not UTF-8, and was read as {guess}.")
    if not text.strip():
        raise UnreadableFile("The file is empty.")
    return unfenced(text)


def _is_card_lines(lines: list[str], options: Options) -> bool:
    if options.columns or options.header_row is not None:
        return False
    recognised, regular = delimited.likeness(lines, options)
    if draftmancer.has_sections(lines):
        return recognised < 2 or not regular
    return not recognised and draftmancer.is_cube(lines, regular)


def _read_json(text: str, options: Options, into: CardList) -> None:
    document = parse_json(text)
    if sets := mtgjson.sets_in(document):
        mtgjson.read_mtgjson(sets, into)
    elif pocket.is_pull_rates(document):
        pocket.read_pull_rates(document, into)
    else:
        read_records(document, options, into)


def _read_zip(archive: Archive, options: Options, into: CardList) -> None:
    names = [
        name
        for name in archive.names
        if _may_hold_cards(name) and (name[-4:].lower() != ".xml" or card_xml.lists_cards(archive.read(name)))
    ]
    limits.at_most(len(names), _MOST_CARD_FILES, "card lists inside it")
    if not names:
        raise UnreadableFile("The zip holds no card list. A zip of images goes to Import art.")
    for name in sorted(set(archive.names) - set(names)):
        into.note("Not a card list, and not read", quoted(name))
    files, unpacked = {}, 0
    for name in names:
        data = archive.read(name)
        files[name] = data = gunzip(data) if is_gzip(data) else data
        unpacked += Archive(data).unpacked_size if is_zip(data) else len(data)
        limits.check_size(unpacked, limits.UNPACKED_BYTES, "unpacks to")
    configs = {}
    # Pull rates refer to cards, so they wait for them.
    for name in sorted(names, key=lambda name: b"appearance_rate" in files[name]):
        into.source = f"{name}: " if len(names) > 1 else ""
        try:
            if config := _read_one(files.pop(name), options, into):
                configs[into.source] = config
        except UnreadableFile as error:
            error.args = (f"{into.source}{str(error).removeprefix(into.source)}",)
            raise
    into.source = ""
    if configs:
        lua.read_lua(configs, into)


def _may_hold_cards(path: str) -> bool:
    name = path.rpartition("/")[2].lower()
    if name.endswith(".lua") and re.search(
        r"fxmanifest|__resource|(^|/)(client|server|locales?)\b", path.lower()
    ):
        return False
    return name.endswith(_CARD_FILES) and not name.startswith(("readme", "licen", "changelog", "package"))
