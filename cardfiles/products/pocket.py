"""Pokémon TCG Pocket's data: each card's `packs` list, and a separate file of pull rates."""

from collections import defaultdict
from collections.abc import Mapping
from decimal import Decimal
from typing import Any

from cardfiles import limits
from cardfiles.cardlist import CardList, Entry
from cardfiles.codes import slug_for
from cardfiles.errors import UnreadableFile
from cardfiles.products.packs import Slot, packs_of, put_pack, slug_among, written_slot
from cardfiles.products.values import as_number, as_object
from cardfiles.words import folded, quoted, some

_SIZE = 5
_RARITIES = ["C", "U", "R", "RR", "AR", "SR", "SAR", "IM", "S", "SSR", "UR"]


def add_pools(packs_by_code: Mapping[str, list[str]], into: CardList) -> None:
    """Add a pack type for each booster that the cards name, with those cards as its pool."""
    pools: dict[tuple[str, str], list[str]] = defaultdict(list)
    spellings: dict[str, str] = {}
    for code, names in packs_by_code.items():
        for name in dict.fromkeys(spellings.setdefault(folded(n).rstrip("."), n) for n in names):
            pools[into.cards[code].get("set", ""), name].append(code)
            limits.at_most(len(pools), limits.PACKS, "boosters")
        if not names:
            into.note(
                "Listed in no booster, so none of the file's packs deals it", quoted(into.cards[code]["name"])
            )
    for (set_code, name), codes in pools.items():
        slug = slug_among(into, name, codes, set_code)
        there = packs_of(into).get(slug)
        into.packs[slug] = (there or put_pack(into, slug, name, {"size": _SIZE})) | {"pool": {"cards": codes}}
        if not there:
            into.note(
                f"Deals {_SIZE} cards by the game's percentages, until you import its pull rates",
                quoted(name),
            )
    if {card.get("rarity") for card in into.cards.values()} <= {*_RARITIES, None}:
        into.rarity_order = _RARITIES


def is_pull_rates(document: Any) -> bool:
    return isinstance(document, dict) and any(
        isinstance(kind, dict) and "appearance_rate" in kind
        for kinds in document.values()
        if isinstance(kinds, dict)
        for kind in kinds.values()
    )


def read_pull_rates(document: dict[str, Any], into: CardList) -> None:
    into.formats.append("TCG Pocket pull rates")
    by_set: dict[str, dict[str, Entry]] = defaultdict(dict)
    for code, card in into.all_cards().items():
        by_set[folded(card.get("set") or "")][code] = card
    absent = [quoted(set_code) for set_code in document if folded(set_code) not in by_set]
    if len(absent) == len(document):
        raise UnreadableFile(f"These are pull rates for {some(absent)}. Import that set's cards first.")
    if absent:
        into.unsupported.append(f"The game has no cards of {some(absent)}, so those rates were not used.")
    for set_code, kinds in document.items():
        if cards := by_set.get(folded(set_code)):
            for pack, pool in _packs_of_set(set_code, cards, into):
                rarities = {folded(cards[code]["rarity"]): cards[code]["rarity"] for code in pool}
                _apply_rates(pack, as_object(kinds, quoted(set_code)), rarities, into)


def _packs_of_set(set_code: str, cards: dict[str, Entry], into: CardList) -> list[tuple[Entry, list[str]]]:
    found = []
    for pack in packs_of(into).values():
        pool = pack.get("pool") or {}
        if pool.get("cards") and all(code in cards for code in pool["cards"]):
            found.append((pack, pool["cards"]))
        elif folded(pool.get("set") or "") == folded(set_code) and pool:
            found.append((pack, list(cards)))
    whole_set = {"set": next(iter(cards.values())).get("set")}
    return found or [({"slug": slug_for(set_code), "name": set_code, "pool": whole_set}, list(cards))]


def _apply_rates(pack: Entry, kinds: dict[str, Any], rarities: dict[str, str], into: CardList) -> None:
    layouts = []
    used: set[str] = set()
    for kind, rates in kinds.items():
        listed = as_object(rates, quoted(kind)).get("slots")
        slots: list[Slot] = []
        for slot in (
            listed if isinstance(listed, list) else as_object(listed, f"The slots of {quoted(kind)}").values()
        ):
            weights = _weights(as_object(slot, f"A slot of {quoted(kind)}"), rarities, pack["name"], into)
            if slots and slots[-1].sheets == weights:
                slots[-1] = Slot(slots[-1].cards + 1, weights)
            elif weights:
                slots.append(Slot(1, weights))
        weight = as_number(rates.get("appearance_rate", 0), f"The appearance_rate of {quoted(kind)}")
        if slots and weight:
            layouts.append({"weight": weight, "slots": list(map(written_slot, slots))})
            used.update(rarity for slot in slots for rarity in slot.sheets)
    if not layouts:
        raise UnreadableFile(f"The pull rates name none of the rarities in {quoted(pack['name'])}.")
    for rarity in rarities.values():
        if rarity not in used:
            into.note(
                f"No slot names the rarity {quoted(rarity)}, so its cards cannot drop", quoted(pack["name"])
            )
    tiers = [
        {"name": rarity, "entries": [{"rarity": rarity}]} for rarity in rarities.values() if rarity in used
    ]
    put_pack(into, pack["slug"], pack["name"], {"pool": pack["pool"], "tiers": tiers, "layouts": layouts})


def _weights(slot: dict[str, Any], rarities: dict[str, str], pack: str, into: CardList) -> dict[str, Decimal]:
    weights = {}
    for rarity, rate in slot.items():
        weight = as_number(rate, f"The rate of {quoted(rarity)}")
        if weight and folded(rarity) in rarities:
            weights[rarities[folded(rarity)]] = weight
        elif weight:
            into.note(
                f"No card has the rarity {quoted(rarity)}, so its share goes to the others", quoted(pack)
            )
    return weights
