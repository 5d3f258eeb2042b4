"""MTGJSON set files: cards, boosters made of weighted sheets, and preconstructed decks."""

from collections import Counter
from typing import Any

from boosters.limits import CARDS_PER_PACK
from cardfiles.attributes import unread
from cardfiles.cardlist import CardList, Row
from cardfiles.codes import slug_for
from cardfiles.errors import UnreadableFile
from cardfiles.fields import as_text
from cardfiles.pictures import scryfall_picture
from cardfiles.products.packs import LONGEST_NAME, Layout, Sheet, Slot, only, put_booster
from cardfiles.products.values import as_count, as_list, as_number, as_object
from cardfiles.variants import as_foils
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
_READ = {*_KEYS.values(), "setCode", "manaValue"}
_FEW_TIERS = 100
_TWO_FACED = ("transform", "modal_dfc", "reversible_card", "double_faced_token")


def sets_in(document: Any) -> list[dict[str, Any]]:
    """List the sets of a set file or of a file of many. Empty if this is not MTGJSON."""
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


def _add(place: str, one: dict[str, Any], card: dict[str, Any], into: CardList, **given: str) -> str | None:
    values: dict[str, object] = {field: card.get(key) for field, key in _KEYS.items()}
    values["set"] = card.get("setCode") or one.get("code")
    values["cost"] = card.get("manaValue", card.get("convertedManaCost"))
    ids = card.get("identifiers")
    if scryfall := as_text(ids.get("scryfallId") if isinstance(ids, dict) else None):
        values["picture"] = scryfall_picture(scryfall, "front")
        values["back_picture"] = (
            scryfall_picture(scryfall, "back") if card.get("layout") in _TWO_FACED else ""
        )
    return into.add(place, values | given, unread(card, _READ))


def _read_cards(one: dict[str, Any], codes: dict[str, str], into: CardList) -> None:
    backs = []
    for number, entry in enumerate(one["cards"], 1):
        place = f"{as_text(one.get('code'))} card {number}".strip()
        card = as_object(entry, place)
        if card.get("side") not in (None, "a"):
            backs.append((place, card))
        elif code := _add(place, one, card, into):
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
            front = _add(place, one, card, into)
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
        elif code := _add(f"Token {number}", one, token, into, kind="token", rarity="token"):
            codes[uuid] = code
    if left:
        into.assumed.append(f"Left out {counted(left, 'token')} that no booster deals.")


def _read_booster(
    one: dict[str, Any], name: str, booster: dict[str, Any], codes: dict[str, str], into: CardList
) -> None:
    where = f"The booster {quoted(name)}"
    sheets: dict[str, Sheet] = {}
    fixed: dict[str, Counter[str]] = {}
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
        if sheet.get("foil"):
            weights = Counter(as_foils(+weights, into))
        sheets[key] = Sheet(+weights, unique=not sheet.get("allowDuplicates"))
        if sheet.get("fixed") and +weights:
            fixed[key] = +weights
    whole = _whole_sheets(fixed, sheets, into)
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
    _report_sheets(name, listed, into)


def _report_sheets(name: str, listed: dict[str, dict[str, Any]], into: CardList) -> None:
    if foil := [quoted(key) for key, sheet in listed.items() if sheet.get("foil") and not into.deals_foils]:
        into.unsupported.append(
            f"The sheet {some(foil)} of {quoted(name)} deals the ordinary cards, with no foil finish."
        )
    if balanced := [quoted(key) for key, sheet in listed.items() if sheet.get("balanceColors")]:
        into.unsupported.append(
            f"Colours are not balanced within a pack, as the sheet {some(balanced)} of {quoted(name)} asks."
        )


def _whole_sheets(
    fixed: dict[str, Counter[str]], sheets: dict[str, Sheet], into: CardList
) -> dict[str, list[Slot]]:
    """Return the slots that deal each fixed sheet whole, and add the sheets that those slots draw on."""
    if len(sheets) + sum(max(copies.values()) - 1 for copies in fixed.values()) <= _FEW_TIERS:
        return {name: _whole_sheet(name, copies, sheets) for name, copies in fixed.items()}
    # Many sheets repeat the same few cards, such as basic lands. Each of those gets one tier, shared by all.
    names = {code: card["name"] for code, card in into.all_cards().items()}
    whole = {}
    for name, copies in fixed.items():
        repeated = {f"{names[code][:90]} ({code})": code for code, held in copies.items() if held > 1}
        sheets |= {tier: Sheet({code: 1}, unique=False) for tier, code in repeated.items()}
        sheets[name] = Sheet({code: 1 for code, held in copies.items() if held == 1})
        whole[name] = [only(name, len(sheets[name].cards))]
        whole[name] += [only(tier, copies[code]) for tier, code in repeated.items()]
    return whole


def _whole_sheet(name: str, copies: Counter[str], sheets: dict[str, Sheet]) -> list[Slot]:
    """Deal a fixed sheet whole: every card once, then every second copy, and so on."""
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
