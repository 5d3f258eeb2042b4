"""Carry a stored composition through the renaming or merging of a rarity."""

from decimal import Decimal
from typing import Any

from boosters import limits

Stored = dict[str, Any]


def rename_rarity(pack: Stored, old: str, new: str) -> Stored:
    """Change the stored composition in place, and return it."""
    if old == new:
        return pack
    if "rules" in pack:
        _rename_in_rules(pack, old, new)
    elif "tiers" in pack:
        for entry in (entry for tier in pack["tiers"] for entry in tier.get("entries", ())):
            if isinstance(entry.get("rarity"), list):
                entry["rarity"] = _swapped(entry["rarity"], old, new)
            elif entry.get("rarity") == old:
                entry["rarity"] = new
    else:
        if old in pack.get("fixed", ()):
            counts = dict.fromkeys(_swapped(list(pack["fixed"]), old, new), 0)
            for name, count in pack["fixed"].items():
                counts[new if name == old else name] += count
            pack["fixed"] = counts
        _rename_tier(pack, old, new)
    return pack


def _swapped(names: list[str], old: str, new: str) -> list[str]:
    return list(dict.fromkeys(new if name == old else name for name in names))


def _rename_tier(pack: Stored, old: str, new: str) -> None:
    for rule in pack.get("pity", ()):
        rule["tiers"] = _swapped(rule["tiers"], old, new)
    if "guaranteed" in pack:
        pack["guaranteed"]["from"] = _swapped(pack["guaranteed"]["from"], old, new)


def _tier_name(rule: Stored) -> str:
    return str(rule.get("name") or rule.get("rarity") or rule["style"])


def _rename_in_rules(pack: Stored, old: str, new: str) -> None:
    by_rarity = {rule.get("rarity"): rule for rule in pack["rules"]}
    if old not in by_rarity:
        return
    rule, was = by_rarity[old], _tier_name(by_rarity[old])
    if new in by_rarity:
        pack["rules"].remove(rule)
        rule = _merged(by_rarity[new], rule)
    else:
        taken = {_tier_name(other) for other in pack["rules"]}
        rule.update(rarity=new, name=new if was == old and new not in taken else was)
    _rename_tier(pack, was, _tier_name(rule))


def _merged(kept: Stored, gone: Stored) -> Stored:
    """Merge two rules into one with the room of both.

    An ungated rule wins, since the pack needs it to fill its slots.
    """
    if kept.get("gate") == gone.get("gate"):
        total = Decimal(kept["chance"]) + Decimal(gone["chance"])
        kept["chance"] = min(total, Decimal(100 if kept.get("gate") else limits.WEIGHT))
    elif kept.get("gate"):
        kept.update(gate=False, chance=gone["chance"])
    capped = "max" in kept and "max" in gone
    kept["max"] = min(kept["max"] + gone["max"], limits.CARDS_PER_PACK) if capped else None
    return kept
