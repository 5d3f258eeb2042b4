"""MTGJSON set files: cards, boosters made of weighted sheets, and preconstructed decks."""

from collections import Counter
from typing import Any

from boosters.limits import CARDS_PER_PACK
from cardfiles.cardlist import CardList, Row
from cardfiles.codes import slug_for
from cardfiles.errors import UnreadableFile
from cardfiles.fields import as_text
from cardfiles.products.packs import LONGEST_NAME, Layout, Sheet, Slot, only, put_booster
from cardfiles.products.values import as_count, as_list, as_number, as_object
from cardfiles.words import counted, one_line, quoted, some

_KEYS = {
    "code": "uuid",
    "name": "name",
    "rarity": "rarity",
    "number": "number",
    "type": "type",
    "text": "text",
    "flavour": "flavorText",
    "artist": "artist",
    "power": "power",
}
_SHEET_FEATURES = {
    "foil": "Copies have no foil finish of their own: {} deals the ordinary cards, as a tier of that name.",
    "balanceColors": "Colours are not balanced within a pack, as {} asks.",
}


def sets_in(document: Any) -> list[dict[str, Any]]:
    """The sets of a set file or of a file of many. Empty if this is not MTGJSON."""
    data = document.get("data", document) if isinstance(document, dict) else None
    if not isinstance(data, dict):
        return []
    return [data] if _is_set(data) else [value for value in data.values() if _is_set(value)]


def _is_set(node: Any) -> bool:
    cards = node.get("cards") if isinstance(node, dict) else None
    if not (isinstance(cards, list) and cards and isinstance(cards[0], dict) and "uuid" in cards[0]):
        return False
    return "booster" in node or "setCode" in cards[0]


def read_mtgjson(sets: list[dict[str, Any]], into: CardList) -> None:
    into.formats.append("MTGJSON set")
    codes = {code: code for code in into.known.cards}
    for one in sets:
        _read_cards(one, codes, into)
    for one in sets:
        boosters = as_object(one.get("booster") or {}, "“booster”")
        _read_tokens(one, boosters, codes, into)
        for name, booster in boosters.items():
            _read_booster(one, name, as_object(booster, f"The booster {quoted(name)}"), codes, into)
        for deck in as_list(one.get("decks") or [], "“decks”"):
            _read_deck(as_text(one.get("code")), as_object(deck, "A deck"), codes, into)
        if products := one.get("sealedProduct"):
            names = some(quoted(as_text(product)) for product in _names(products))
            into.unsupported.append(f"Sealed products other than boosters were not made: {names}.")


def _names(products: Any) -> list[Any]:
    return [as_object(product, "A product").get("name") for product in as_list(products, "“sealedProduct”")]


def _values(one: dict[str, Any], card: dict[str, Any]) -> dict[str, object]:
    values: dict[str, object] = {field: card.get(key) for field, key in _KEYS.items()}
    cost = card.get("manaValue", card.get("convertedManaCost"))
    return values | {"set": card.get("setCode") or one.get("code"), "cost": cost}


def _read_cards(one: dict[str, Any], codes: dict[str, str], into: CardList) -> None:
    backs = []
    for number, entry in enumerate(one["cards"], 1):
        place = f"{as_text(one.get('code'))} card {number}".strip()
        card = as_object(entry, place)
        if card.get("side") not in (None, "a"):
            backs.append((place, card))
        elif code := into.add(place, _values(one, card)):
            codes[as_text(card.get("uuid"))] = code
    for place, card in backs:
        faces = map(as_text, as_list(card.get("otherFaceIds") or [], f"{place}: “otherFaceIds”"))
        front = next((codes[face] for face in faces if face in codes), None)
        if front and card.get("layout") != "meld":
            into.record(
                Row(
                    into.source + place,
                    "merged",
                    front,
                    as_text(card.get("rarity")),
                    "it is a card's other face",
                )
            )
        else:
            front = into.add(place, _values(one, card))
        if front:
            codes[as_text(card.get("uuid"))] = front


def _sheets(name: str, booster: Any) -> dict[str, dict[str, Any]]:
    where = f"The booster {quoted(name)}"
    sheets = as_object(as_object(booster, where).get("sheets"), f"{where}: “sheets”")
    for key, sheet in sheets.items():
        as_object(as_object(sheet, f"The sheet {quoted(key)}").get("cards"), f"The cards of {quoted(key)}")
    return sheets


def _read_tokens(
    one: dict[str, Any], boosters: dict[str, Any], codes: dict[str, str], into: CardList
) -> None:
    dealt = {
        uuid
        for name, booster in boosters.items()
        for sheet in _sheets(name, booster).values()
        for uuid in sheet["cards"]
    }
    left = 0
    for number, token in enumerate(as_list(one.get("tokens") or [], "“tokens”"), 1):
        uuid = as_text(as_object(token, f"Token {number}").get("uuid"))
        if uuid not in dealt:
            left += 1
        elif code := into.add(f"Token {number}", _values(one, token) | {"kind": "token", "rarity": "token"}):
            codes[uuid] = code
    if left:
        into.assumed.append(f"Left out {counted(left, 'token')} that no booster deals.")


def _read_booster(
    one: dict[str, Any], name: str, booster: dict[str, Any], codes: dict[str, str], into: CardList
) -> None:
    where = f"The booster {quoted(name)}"
    sheets: dict[str, Sheet] = {}
    whole: dict[str, list[Slot]] = {}
    listed = _sheets(name, booster)
    for key, sheet in listed.items():
        weights: Counter[str] = Counter()
        for uuid, weight in sheet["cards"].items():
            if uuid in codes:
                weights[codes[uuid]] += as_count(weight, f"A weight on the sheet {quoted(key)}")
        if missing := sum(uuid not in codes for uuid in sheet["cards"]):
            into.unsupported.append(
                f"{where} has {counted(missing, 'card')} of other sets on its sheet {quoted(key)}, which "
                "were left out. Import those sets, then this file again."
            )
        sheets[key] = Sheet(+weights, unique=not sheet.get("allowDuplicates"))
        if sheet.get("fixed") and +weights:
            whole[key] = _whole_sheet(key, +weights, sheets)
    layouts = []
    for layout in as_list(booster.get("boosters"), f"{where}: “boosters”"):
        slots = []
        for key, count in as_object(
            as_object(layout, f"{where}: a layout").get("contents"), f"{where}: “contents”"
        ).items():
            if key not in listed:
                raise UnreadableFile(f"{where} draws on the sheet {quoted(key)}, which it does not define.")
            slots += whole.get(key) or [only(key, as_count(count, f"{where}: the count of {quoted(key)}"))]
        layouts.append(Layout(as_number(layout.get("weight", 1), f"{where}: a layout's weight"), slots))
    if pack := put_booster(into, name, sheets, layouts, as_text(one.get("code"))):
        pack.setdefault("description", one_line(as_text(booster.get("name") or one.get("name")))[:200])
    for feature, message in _SHEET_FEATURES.items():
        if asking := [quoted(key) for key, sheet in listed.items() if sheet.get(feature)]:
            into.unsupported.append(message.format(f"the sheet {some(asking)} of {quoted(name)}"))


def _whole_sheet(name: str, copies: Counter[str], sheets: dict[str, Sheet]) -> list[Slot]:
    """A fixed sheet goes into the pack whole: every card once, then every second copy, and so on."""
    if copies.total() > CARDS_PER_PACK:
        return [only(name, copies.total())]
    slots = []
    for copy in range(1, max(copies.values()) + 1):
        tier = name if copy == 1 else f"{name} (copy {copy})"
        sheets[tier] = Sheet({code: 1 for code, held in copies.items() if held >= copy})
        slots.append(only(tier, len(sheets[tier].cards)))
    return slots


def _read_deck(set_code: str, deck: dict[str, Any], codes: dict[str, str], into: CardList) -> None:
    name = one_line(as_text(deck.get("name")))[:LONGEST_NAME]
    copies: Counter[str] = Counter()
    for board in ("commander", "mainBoard", "sideBoard"):
        for entry in as_list(deck.get(board) or [], f"The deck {quoted(name)}: {board}"):
            uuid = as_text(as_object(entry, f"A card of the deck {quoted(name)}").get("uuid"))
            copies[codes.get(uuid, "")] += as_count(
                entry.get("count", 1), f"A count in the deck {quoted(name)}"
            )
    if "" in copies or not +copies or not name:
        into.note("A deck was left out, as it needs cards that are not here", quoted(name))
    else:
        code = slug_for(f"{set_code} {name}")
        into.decks[code] = {"code": code, "name": name, "cards": dict(+copies)}
