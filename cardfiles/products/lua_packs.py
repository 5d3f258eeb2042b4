"""A Lua config's rarityRules, guaranteedcards and Config.Pity."""

from decimal import Decimal
from typing import Any

from boosters.limits import RULES
from cardfiles import limits
from cardfiles.cardlist import CardList, Entry
from cardfiles.codes import slug_for
from cardfiles.errors import UnreadableFile
from cardfiles.products.lua_syntax import LuaTable
from cardfiles.products.lua_tables import Item, find, names_in
from cardfiles.products.packs import packs_of, put_pack
from cardfiles.products.values import as_count, as_number, as_object
from cardfiles.words import bare, folded, one_line, quoted

_PACK_SIZE = 6
_COUNT_KEYS = ("count", "amount", "cards", "quantity", "number", "total", "min")
_RARITY_KEYS = ("rarities", "rarity", "from", "types", "pool", "tiers")


def read_packs(config: LuaTable, into: CardList) -> int:
    items = [found.item for found in find(config, lambda found: found.item.has("rarityrules"))]
    if not items and Item(config).has("rarityrules"):
        items = [Item(config)]
    if not items:
        return 0
    cards = into.all_cards().values()
    spellings = {
        key: {folded(c[key]): c[key] for c in cards if c.get(key)} for key in ("rarity", "style", "set")
    }
    for item in items:
        _read_pack(item, spellings, into)
    return len(items)


def _read_pack(item: Item, spellings: dict[str, dict[str, str]], into: CardList) -> None:
    item_id, name = item.id_and_name()
    if item_id in ("", "Config"):
        item_id = name = name if name not in ("", "Config") else "Booster"
    where = f"The pack {quoted(item_id)}"
    listed = as_object(item.get("rarityrules"), f"{where}: rarityRules")
    limits.at_most(len(listed), RULES, f"rarityRules in {quoted(item_id)}")
    rules = [rule for key, table in listed.items() if (rule := _rule(key, table, where, spellings, into))]
    size = item.get("size", "cardsperpack", "cardcount", "cardamount", "amount", "cards")
    composition: Entry = {
        "size": as_count(size, f"{where}: its size") if isinstance(size, Decimal) else _PACK_SIZE
    }
    composition["rules"] = rules
    if brand := item.text("brand", "set"):
        composition["pool"] = {"set": spellings["set"].get(folded(brand), brand)}
    if guaranteed := _guarantee(item, {folded(rule["name"]): rule["name"] for rule in rules}, where, into):
        composition["guaranteed"] = guaranteed
    if (auto := item.get("autopercent", "autochance")) is not None:
        composition["auto_percent"] = as_number(auto, f"{where}: its Auto chance")
    pack = put_pack(into, slug_for(item_id), name, composition)
    if (price := item.get("price", "cost")) is not None:
        pack["cost"] = as_count(price, f"{where}: its price")
    item.report_unread("packs", into)


def _rule(
    key: Any, table: Any, where: str, spellings: dict[str, dict[str, str]], into: CardList
) -> Entry | None:
    as_object(table, f"{where}: the rule {quoted(key)}")
    item = Item(table, key)
    name = one_line(item.key) or item.text("rarity", "name")
    where = f"{where}, rule {quoted(name)}"
    chance = as_number(item.get("chance", "weight"), f"{where}: chance")
    rule: Entry = {"name": name, "chance": chance, "gate": item.get("packgate", "gate") is True}
    if (most := item.get("max")) is not None:
        rule["max"] = as_count(most, f"{where}: max")
    item.report_unread("rarityRules", into)
    if not name or folded(name) == "auto":
        into.note(
            "Auto cards stand outside the rules, so a rule for them, or with no name, was left out", where
        )
        return None
    styles, rarities = spellings["style"], spellings["rarity"]
    if folded(name) not in rarities and (folded(name) in styles or bare(name) == "originalart"):
        return rule | {"style": styles.get(folded(name), name)}
    return rule | {"rarity": into.spelling(name)}


def _guarantee(pack: Item, rules: dict[str, str], where: str, into: CardList) -> Entry | None:
    """Read a booster's guaranteed cards, in any of their forms, as one count and one list of rules."""
    given = pack.get("guaranteedcards", "guaranteed")
    if not given:
        return None
    if isinstance(given, LuaTable):
        groups = _groups(given)
    else:
        groups = [(given, names_in(pack.get("guaranteedrarities", "guaranteedrarity")))]
    count = sum(as_count(amount, f"{where}: guaranteedcards") for amount, _ in groups)
    wanted = dict.fromkeys(folded(name) for _, names in groups for name in names)
    named = [rules[name] for name in wanted if name in rules]
    if len(named) < len(wanted) or (count and not named):
        into.unsupported.append(f"{where} guarantees cards for which it has no rule; those were left out.")
    if len({frozenset(names) for _, names in groups}) > 1:
        into.unsupported.append(f"{where} has several guarantees, which became one: {count} of any of them.")
    return {"count": count, "from": named} if count and named else None


def _groups(table: LuaTable, outermost: bool = True) -> list[tuple[Any, list[str]]]:
    item = Item(table)
    if item.get("enabled") is False:
        return []
    if item.has(*_COUNT_KEYS, *_RARITY_KEYS):
        count = item.get(*_COUNT_KEYS)
        listed = [value for key, value in table.items() if isinstance(key, int) and isinstance(value, str)]
        return [(1 if count is None else count, names_in(item.get(*_RARITY_KEYS)) or listed)]
    if names := names_in(table):
        return [(len(names), names)]
    groups = []
    for key, value in table.items():
        if isinstance(value, LuaTable) and outermost:
            groups += [(count, names or names_in(key)) for count, names in _groups(value, outermost=False)]
        elif isinstance(key, str):
            groups.append((value, [key]))
    return groups


def read_pity(config: LuaTable, into: CardList) -> int:
    found = next(find(config, lambda found: bare(found.item.key) == "pity"), None)
    if found is None:
        return 0
    pity = found.item
    packs = [pack for pack in packs_of(into).values() if pack.get("rules")]
    if not packs and not into.cards:
        raise UnreadableFile(
            "Config.Pity applies to packs with rarityRules. Import the booster config first."
        )
    enabled = pity.get("enabled") is not False
    thresholds, boosts = (
        {
            folded(str(rarity)): value
            for rarity, value in as_object(pity.get(key) or {}, f"Config.Pity.{key}").items()
        }
        for key in ("thresholds", "boosts")
    )
    pity.report_unread("Config.Pity", into)
    used = set()
    for pack in packs:
        rules = [rule for rule in pack.get("pity") or () if "boost" not in rule or len(rule) > 3]
        for tier in (rule.get("name") or rule.get("rarity") or rule["style"] for rule in pack["rules"]):
            if enabled and (key := folded(tier)) in thresholds and key in boosts:
                after = as_count(thresholds[key], f"The pity threshold of {quoted(tier)}")
                rules.append(
                    {
                        "tiers": [tier],
                        "boost_after": after,
                        "boost": as_number(boosts[key], f"The boost of {quoted(tier)}"),
                    }
                )
                used.add(key)
        into.packs[pack["slug"]] = pack | {"pity": rules}
    for key in (key for key in thresholds | boosts if enabled and key not in used):
        into.note(
            "Pity was not applied, for want of a threshold, a boost or a pack with that rule", quoted(key)
        )
    into.assumed.append(
        "After a rarity's threshold of packs without it, its chance is multiplied by its boost, in every "
        "pack with rarityRules."
        if enabled
        else "Config.Pity is not enabled, so the packs have no boosts."
    )
    return 1
