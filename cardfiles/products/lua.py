"""The Lua configs of trading-card scripts for FiveM: cards, booster packs and boxes, shop prices and pity."""

import re
from typing import Any

from cardfiles.cardlist import CardList
from cardfiles.codes import slug_for
from cardfiles.errors import UnreadableFile
from cardfiles.products.lua_packs import read_packs, read_pity
from cardfiles.products.lua_syntax import LuaTable, parse_lua
from cardfiles.products.lua_tables import Found, Item, find
from cardfiles.products.packs import packs_of, put_box
from cardfiles.products.values import as_count
from cardfiles.words import bare, quoted, some

_PACKS_IN_BOX = 6
_START = re.compile(
    r"""^[ \t]*+(?:local[ \t]++)?(?:return\s*+|[A-Za-z_][\w.\[\]'"]*+[ \t]*+=\s*+(?:[\w.]++ or )?)\{""",
    re.MULTILINE,
)
_CARD_KEYS = {
    "rarity": ("rarity",),
    "set": ("brand", "set"),
    "style": ("style",),
    "number": ("number", "cardnumber"),
    "type": ("type",),
    "text": ("description", "text"),
    "artist": ("artist",),
    "power": ("power", "attack"),
}
_PRICE_KEYS = ("price", "cost", "buyprice")


def is_lua(text: str) -> bool:
    return bool(_START.search(text[:200_000].replace("\r", "\n")))


def read_lua(texts: dict[str, str], into: CardList) -> None:
    """Read one config, or several that belong together, by file name."""
    into.formats.append("Lua config")
    configs = {}
    for source, text in texts.items():
        try:
            configs[source], unrun = parse_lua(text)
        except UnreadableFile as error:
            raise type(error)(f"{source}{error}") from None
        for line in unrun:
            into.note("Lua is never run, so the code here had no effect", f"{source}line {line}")
    found = 0
    # Each step needs what the steps before it found, whichever file that was in.
    for step in (_read_cards, read_packs, _read_boxes, _read_prices, read_pity):
        for into.source, config in configs.items():
            found += step(config, into)
    into.source = ""
    if not found:
        raise UnreadableFile("This Lua config has no cards, booster packs, boxes, prices or pity.")
    for config in configs.values():
        settings = config.get("Config")
        for key in settings if isinstance(settings, LuaTable) else ():
            if not re.search(
                r"^cards$|boosterpacks|boosterboxes|^pity$|^shop(items|prices)?$", bare(str(key))
            ):
                into.note(
                    "Settings that hold no cards, packs or prices have no effect here",
                    quoted(f"Config.{key}"),
                )


def _is_card(found: Found) -> bool:
    item = found.item
    if any(map(found.under, ("booster", "pack", "box", "shop", "pity", "rules", "guarantee"))) and not (
        found.path[1:2] and bare(found.path[1]) == "cards"
    ):
        return False
    named = item.has("name", "label") or bool(item.key and found.path)
    listed = found.under("cards") and item.has("name", "label", "brand")
    return (
        named
        and not item.has("rarityrules")
        and (isinstance(item.get("rarity"), str) or listed)
        and not item.has("cards")
    )


def _read_cards(config: LuaTable, into: CardList) -> int:
    found = list(find(config, _is_card))
    for item, path in found:
        code, name = item.id_and_name()
        values: dict[str, Any] = {
            field: item.text(*keys) for field, keys in _CARD_KEYS.items() if item.has(*keys)
        }
        # Some configs group their cards under each brand's name.
        if "set" not in values and len(path) > 1 and "card" not in bare(path[-1]):
            values["set"] = path[-1]
        into.add(f"Line {item.table.line}", values | {"code": code, "name": name})
        item.report_unread("cards", into)
    return len(found)


def _read_boxes(config: LuaTable, into: CardList) -> int:
    count = 0
    for boxes, _ in find(config, lambda found: bare(found.item.key) == "boosterboxes"):
        for key, value in boxes.table.items():
            count += 1
            _read_box(key, value if isinstance(value, LuaTable) else LuaTable(pack=value), into)
    return count


def _read_box(key: Any, table: LuaTable, into: CardList) -> None:
    item = Item(table, key)
    named = item.text("pack", "packitem", "packname", "boosterpack", "booster", "packtype", "gives")
    own = item.text("box", "boxitem") or item.key
    # Under a key that names the box, `item` is the pack that it gives.
    named = named or (item.text("item") if own else "")
    item_id, name = item.id_and_name()
    own = own or item_id or name
    texts = [named] if named else [value for value in table.values() if isinstance(value, str)]
    pack = next((slug for slug in map(slug_for, texts) if slug in packs_of(into)), None)
    if not pack or not own:
        into.note("A box was left out, as its pack is not in the file or the game", quoted(own))
        return
    count = item.get("packs", "packcount", "packamount", "amount", "count", "quantity") or _PACKS_IN_BOX
    put_box(
        into,
        slug_for(own),
        own if name == named else name or own,
        pack,
        as_count(count, f"The packs in {quoted(own)}"),
    )
    if (price := item.get(*_PRICE_KEYS)) is not None:
        into.boxes[slug_for(own)]["cost"] = as_count(price, f"The price of {quoted(own)}")
    item.report_unread("boxes", into)


def _is_priced(found: Found) -> bool:
    prices = "price" in bare(found.item.key) and not any(
        isinstance(v, LuaTable) for v in found.item.table.values()
    )
    return prices or found.item.has(*_PRICE_KEYS)


def _read_prices(config: LuaTable, into: CardList) -> int:
    offers: list[tuple[list[str], Any]] = []
    for found in find(config, lambda found: _is_priced(found) or _is_card(found)):
        item = found.item
        if _is_card(found) or item.has("rarityrules") or found.under("boosterboxes"):
            continue
        if item.has(*_PRICE_KEYS):
            names = [item.text("item", "itemname", "id"), item.key, item.text("name", "pack", "box")]
            offers.append((names, item.get(*_PRICE_KEYS)))
        else:
            offers += [([key], price) for key, price in item.table.items() if isinstance(key, str)]
    unknown = [
        quoted(next(filter(None, names), "")) for names, price in offers if not _set_price(names, price, into)
    ]
    if unknown and len(unknown) == len(offers) and not (into.cards or into.packs):
        raise UnreadableFile(f"These are prices for {some(unknown)}. Import the booster config first.")
    for name in unknown:
        into.note("A price was not used, as it is for no pack or box of the game", name)
    return len(offers)


def _set_price(names: list[str], price: Any, into: CardList) -> bool:
    for name in filter(None, names):
        slug = slug_for(name)
        for changed, known in ((into.packs, into.known.packs), (into.boxes, into.known.boxes)):
            if there := changed.get(slug) or known.get(slug):
                changed[slug] = there | {"cost": as_count(price, f"The price of {quoted(name)}")}
                return True
    return False
