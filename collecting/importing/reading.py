"""Reads a card file for one game: with the columns chosen before, and under the game's own codes."""

from copy import deepcopy
from dataclasses import replace
from itertools import count
from typing import Any

from cardfiles.cardlist import CardList, Columns, Entry, Known
from cardfiles.codes import Identity, identities
from cardfiles.options import ColumnsNeeded, Options
from cardfiles.reading import read_card_file
from cardfiles.tables.headers import FIELDS, field_named
from cardfiles.words import folded, quoted
from collecting.gamefile.diff import Snapshot
from collecting.importing.matching import Matching, Printing
from collecting.importing.memory import Memory
from collecting.importing.packs import known_boxes, known_packs
from collecting.models import Card


def read_for_game(
    data: bytes, options: Options, set_name: str, game: Snapshot, stored: dict[str, Card], memory: Memory
) -> tuple[CardList, dict[str, str]]:
    """Read the file, and return it with the id of each card. `memory` learns the chosen columns."""
    rarity_names = {pk: name for name, pk in game.rarity_ids.items()}
    now = {code: _values(card, rarity_names) for code, card in stored.items()}
    cards = {code: now[code] for code, card in stored.items() if not card.retired}
    for code, values in cards.items():
        # Under the file's name for its rarity, which is the one that the file's boosters use.
        said = (memory.cards.get(code) or {}).get("rarity")
        if said and memory.rarities.get(folded(said)) == stored[code].rarity_id:
            cards[code] = values | {"rarity": said}
    # A game with no cards takes the file's rarities, in the file's spelling.
    known = Known(
        cards, known_packs(game, memory), known_boxes(game, memory), list(game.rarity_ids) if cards else []
    )
    file = _read_with_columns(data, options, known, memory)
    for entry in file.cards.values() if set_name else ():
        entry["set"] = entry.get("set") or set_name
    ids = {code: identity.code for code, identity in file.identities.items() if identity.by == "id"}
    matching = _matching(file, ids, stored, now, memory)
    codes = _codes(file, matching.pairs, stored, set_name)
    _recode(file, codes)
    unrelated = matching.unrelated and 2 * len(matching.pairs) < len(file.cards)
    if unrelated and not all(card.get("set") for card in file.cards.values()):
        file.assumed.append(
            "The game has other cards under these numbers, so the file was read as another set. "
            "Give it a set name to tell them apart."
        )
    return file, {codes[own]: id for own, id in ids.items()}


def _values(card: Card, rarity_names: dict[int, str]) -> Entry:
    values = {name: value for name, value in vars(card).items() if not name.startswith("_")}
    return values | {"rarity": rarity_names.get(card.rarity_id, "")}


def _read_with_columns(data: bytes, options: Options, known: Known, memory: Memory) -> CardList:
    """Read the file, and again if a file with such headers was mapped differently before."""
    try:
        file = read_card_file(data, options, known)
        columns = file.columns
    except ColumnsNeeded as error:
        file, columns = None, error.columns
        if not _remembered(columns, options, memory):
            raise
    if columns and (remembered := _remembered(columns, options, memory)):
        options = replace(options, columns=remembered | dict(options.columns))
        file = read_card_file(data, options, known)
        chosen = ", ".join(
            f"{name} from {quoted(header) if header else 'no column'}" for name, header in remembered.items()
        )
        file.assumed.append(f"As in an earlier import: {chosen}.")
    assert file
    if file.columns and options.columns:
        key = "\n".join(file.columns.headers)
        names = [field_named(name) or name for name in options.columns]
        earlier = _layout(file.columns, memory)
        memory.columns.pop(key, None)  # so that the latest comes last
        memory.columns[key] = earlier | {name: _header(file.columns, name) for name in names}
    return file


def _header(columns: Columns, name: str) -> str:
    """Name a field's column so that it is found again after columns have moved, if its header allows."""
    if (column := columns.mapping.get(name)) is None:
        return ""
    header = columns.headers[column]
    return header if header and columns.headers.count(header) == 1 else f"#{column + 1}"


def _layout(columns: Columns, memory: Memory) -> dict[str, str]:
    """Return the choices made for the likest earlier headers, as far as they can apply to these."""
    headers = set(columns.headers)

    def likeness(key: str) -> float:
        earlier = set(key.split("\n"))
        return len(earlier & headers) / len(earlier | headers)

    best = max(reversed(memory.columns), key=likeness, default="")
    if not best or likeness(best) < 0.5:
        return {}
    if best == "\n".join(columns.headers):
        return memory.columns[best]
    # A field that was not read stays so, unless it is now found under a new header.
    return {
        name: header
        for name, header in memory.columns[best].items()
        if header in headers - {""}
        or name in headers - {*FIELDS}
        or (not header and _header(columns, name) in best.split("\n"))
    }


def _remembered(columns: Columns, options: Options, memory: Memory) -> dict[str, str]:
    """Return the earlier choices for fields not chosen now, if they would change how the file is read."""
    chosen = {field_named(name) or name for name in options.columns}
    earlier = {name: header for name, header in _layout(columns, memory).items() if name not in chosen}
    same = all(name in FIELDS and header == _header(columns, name) for name, header in earlier.items())
    return {} if same else earlier


def _matching(
    file: CardList, ids: dict[str, str], stored: dict[str, Card], now: dict[str, Entry], memory: Memory
) -> Matching:
    cards, edited = [], []
    for code, card in stored.items():
        said, values = memory.cards.get(code), now[code]
        # Of a card that was typed in, or imported before files were remembered, the code may be a file's id.
        id = said.get("id", "") if said else "" if _is_made_up(code, values) else code
        cards.append(Printing.of(code, id, values | (said or {}), memory.lists.get(code, 0), card.retired))
        if said and any(said.get(key, values[key]) != values[key] for key in ("name", "set", "number")):
            edited.append(
                replace(Printing.of(code, id, values, deleted=card.retired), origin=cards[-1].origin)
            )
    rows = file.cards.items() if stored else ()
    return Matching([Printing.of(code, ids.get(code, ""), entry) for code, entry in rows], cards, edited)


def _is_made_up(code: str, values: Entry) -> bool:
    return any(code == identity.code for identity in identities(values | {"code": ""}))


def _codes(file: CardList, pairs: dict[str, str], stored: dict[str, Card], set_name: str) -> dict[str, str]:
    """Return the game's code for each of the file's. A new card gets one that no card has ever had."""
    codes, taken = {}, set(stored)
    for code, entry in file.cards.items():
        if code in pairs:
            codes[code] = pairs[code]
            continue
        identity = file.identities.get(code)
        own = identity.code if identity and code in stored else code
        if set_name and identity and identity.by == "number":
            own = identities(entry | {"code": ""})[0].code
        if own in taken or (own != code and own in file.cards):
            stem = (
                f"{entry['set']} {own}"
                if entry.get("set") and not entry.get("number")
                else f"{own} {entry['name']}"
            )
            tried = (
                Identity("name", folded(f"{stem} {number if number > 1 else ''}")).code for number in count(1)
            )
            own = next(each for each in tried if each not in taken and each not in file.cards)
        taken.add(codes.setdefault(code, own))
    return codes


def _recode(file: CardList, codes: dict[str, str]) -> None:
    """Put the game's codes in place of the file's, wherever the file names a card."""
    if all(own == code for own, code in codes.items()):
        return

    def keyed(items: dict[str, Any]) -> dict[str, Any]:
        return {codes.get(code, code): value for code, value in items.items()}

    file.cards, file.identities, file.pictures = (
        keyed(file.cards),
        keyed(file.identities),
        keyed(file.pictures),
    )
    file.rows = [row._replace(code=codes.get(row.code, row.code)) for row in file.rows]
    for entry in file.cards.values():
        entry.update(
            {key: codes.get(entry[key], entry[key]) for key in ("code", "variant_of") if key in entry}
        )
    for deck in file.decks.values():
        deck["cards"] = keyed(deck["cards"])
    for slug, pack in file.packs.items():
        file.packs[slug] = pack = deepcopy(pack)  # parts of it may be the memory's own
        if listed := (pack.get("pool") or {}).get("cards"):
            pack["pool"]["cards"] = list(dict.fromkeys(codes.get(code, code) for code in listed))
        for choice in (choice for tier in pack.get("tiers") or () for choice in tier.get("entries", ())):
            if "card" in choice:
                choice["card"] = codes.get(choice["card"], choice["card"])
