"""Adds a file's boosters to a card list, as new pack types or as changes to the game's own."""

import math
from collections import Counter
from collections.abc import Collection, Mapping
from decimal import Decimal
from fractions import Fraction
from itertools import product as each_way
from typing import NamedTuple

from boosters import limits as pack_limits
from cardfiles import limits
from cardfiles.cardlist import CardList, Entry
from cardfiles.codes import slug_for
from cardfiles.words import one_line, quoted, some

LONGEST_NAME = 100
_COMPOSITION = ("size", "pool", "fixed", "tiers", "rules", "guaranteed", "auto_percent", "layouts")


class Slot(NamedTuple):
    """Some cards, each from a sheet picked by weight."""

    cards: int
    sheets: Mapping[str, Decimal]


class Layout(NamedTuple):
    weight: Decimal
    slots: list[Slot]


class Sheet(NamedTuple):
    """Card codes with their weights. A unique sheet gives no card twice in one pack."""

    cards: Mapping[str, Decimal | int]
    unique: bool = True


def only(sheet: str, cards: int) -> Slot:
    return Slot(cards, {sheet: Decimal(1)})


def with_choices(weight: Decimal, choices: list[list[Layout]]) -> list[tuple[Fraction, list[Slot]]]:
    """Multiply out a layout that makes several choices, each between weighted groups of slots."""
    shares = []
    for options in choices:
        total = Fraction(sum(option.weight for option in options))
        shares.append(
            [(Fraction(option.weight) / total, option.slots) for option in options if option.weight]
        )
    return [
        (Fraction(weight) * math.prod(share for share, _ in picks), [s for _, slots in picks for s in slots])
        for picks in each_way(*filter(None, shares))
    ]


def weighted_layouts(shares: list[tuple[Fraction, list[Slot]]]) -> list[Layout]:
    """Give layouts whole weights in proportion to their shares, rounded only past what a pack can store."""
    scale = Fraction(math.lcm(*(share.denominator for share, _ in shares)))
    if (largest := max((share for share, _ in shares), default=0)) * scale > pack_limits.WEIGHT:
        scale = pack_limits.WEIGHT / Fraction(largest)
    return [Layout(Decimal(max(round(share * scale), bool(share))), slots) for share, slots in shares]


def packs_of(cards: CardList) -> dict[str, Entry]:
    return cards.known.packs | cards.packs


def slug_among(cards: CardList, name: str, codes: Collection[str], product: str) -> str:
    """Choose the pack's slug. Many products call their booster "default": one must not replace another's."""
    slug = slug_for(name)
    there = packs_of(cards).get(slug)
    if there is None:
        return slug
    held = {entry.get("card") for tier in there.get("tiers") or () for entry in tier.get("entries", ())}
    held.update((there.get("pool") or {}).get("cards") or ())
    same = 2 * len(held.intersection(codes)) >= max(min(len(held), len(codes)), 1)
    return slug if same and slug not in cards.packs else slug_for(f"{product or 'imported'} {name}")


def put_pack(cards: CardList, slug: str, name: str, composition: Entry) -> Entry:
    """Set what a pack deals. The name, price, look and pity that the creator gave it stay."""
    there = packs_of(cards).get(slug, {"slug": slug, "name": one_line(name)[:LONGEST_NAME] or slug})
    pack = {key: value for key, value in there.items() if key not in _COMPOSITION} | composition
    if pack.get("pity"):
        tiers = {tier.get("name") for tier in pack.get("tiers") or pack.get("rules") or ()}
        kept = [rule for rule in pack["pity"] if not tiers or tiers.issuperset(rule["tiers"])]
        if kept != pack["pity"]:
            cards.note("A pity rule was removed, as the file has no tier that it names", quoted(pack["name"]))
        pack["pity"] = kept
    cards.packs[slug] = pack
    limits.at_most(len(cards.packs), limits.PACKS, "boosters")
    return pack


def put_box(cards: CardList, slug: str, name: str, pack: str, count: int) -> None:
    there = (cards.known.boxes | cards.boxes).get(slug, {"slug": slug, "name": one_line(name)[:LONGEST_NAME]})
    cards.boxes[slug] = there | {"pack": pack, "count": count}
    limits.at_most(len(cards.boxes), limits.PACKS, "boxes")


def put_booster(
    cards: CardList, name: str, sheets: Mapping[str, Sheet], layouts: list[Layout], product: str = ""
) -> Entry | None:
    """Add a booster, with a tier for each sheet. Returns None, and says why, if it cannot be dealt."""
    layouts = _without_empty_sheets(cards, name, sheets, layouts)
    asked: Counter[str] = Counter()
    for layout in layouts:
        here: Counter[str] = Counter()
        for slot in layout.slots:
            here.update(dict.fromkeys(slot.sheets, slot.cards))
        asked |= here
    if problem := _beyond_the_engine(layouts, asked):
        cards.unsupported.append(f"The booster {quoted(name)} was left out: {problem}.")
        return None
    cards.pack_entries.spend(sum(len(sheets[sheet].cards) for sheet in asked))
    tiers = [_tier(cards, name, sheet, sheets[sheet], asked[sheet]) for sheet in sheets if sheet in asked]
    written = [
        {"weight": layout.weight, "slots": list(map(written_slot, layout.slots))} for layout in layouts
    ]
    codes = {code for sheet in asked for code in sheets[sheet].cards}
    return put_pack(
        cards, slug_among(cards, name, codes, product), name, {"tiers": tiers, "layouts": written}
    )


def written_slot(slot: Slot) -> Entry:
    if len(slot.sheets) == 1:
        return {"count": slot.cards, "tier": next(iter(slot.sheets))}
    return {"count": slot.cards, "weights": dict(slot.sheets)}


def _without_empty_sheets(
    cards: CardList, name: str, sheets: Mapping[str, Sheet], layouts: list[Layout]
) -> list[Layout]:
    kept = []
    empty: dict[str, bool] = {}
    for layout in layouts:
        slots = []
        for slot in layout.slots:
            weights = {sheet: weight for sheet, weight in slot.sheets.items() if weight and slot.cards}
            empty |= {sheet: True for sheet in weights if not sheets[sheet].cards}
            if weights := {sheet: weight for sheet, weight in weights.items() if sheet not in empty}:
                slots.append(Slot(slot.cards, weights))
        if slots and layout.weight:
            kept.append(Layout(layout.weight, slots))
    if empty:
        cards.unsupported.append(
            f"The booster {quoted(name)} draws on {some(map(quoted, empty))}, for which there are no cards. "
            "Such a slot goes to its other sheets, or is left out if it has none."
        )
    return kept


def _beyond_the_engine(layouts: list[Layout], asked: Counter[str]) -> str:
    if not layouts:
        return "it has no cards to deal"
    if max(sum(slot.cards for slot in layout.slots) for layout in layouts) > pack_limits.CARDS_PER_PACK:
        return f"a pack holds at most {pack_limits.CARDS_PER_PACK} cards"
    if len(asked) > pack_limits.TIERS or len(layouts) > pack_limits.LAYOUTS:
        return f"a pack has at most {pack_limits.TIERS} sheets and {pack_limits.LAYOUTS:,} layouts"
    return ""


def _tier(cards: CardList, booster: str, name: str, sheet: Sheet, asked: int) -> Entry:
    entries = [
        {"card": code} | ({} if weight == 1 else {"weight": weight}) for code, weight in sheet.cards.items()
    ]
    if sheet.unique and asked > len(entries):
        problem = "A sheet has fewer cards than one pack may take from it, so its cards can repeat"
        cards.note(problem, f"{quoted(name)} of {quoted(booster)}")
    return {"name": name, "entries": entries} | (
        {"unique": True} if sheet.unique and 1 < asked <= len(entries) else {}
    )
