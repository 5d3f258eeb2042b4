"""Makes variants of a file's cards, when asked to: foils for its foil sheets, and linked printings."""

import re
from collections import defaultdict
from collections.abc import Mapping

from cardfiles.cardlist import NO_RARITY, CardList, Entry
from cardfiles.codes import Identity
from cardfiles.words import bare, counted, folded

# Attributes that tell two cards of one name apart, where the fields do not.
_RULES = re.compile(r"(card)?(hp|health|toughness|defen[cs]e|def|pitch|level|attacks|abilities|manacost|pt)")
_LONGEST_LABEL = 40


def as_foils(sheet: Mapping[str, int], into: CardList) -> dict[str, int]:
    """Return a foil sheet with each card's foil in its place, or as it is if foils were not asked for."""
    into.offers.add("foils")
    return {_foil_of(code, into) if into.deals_foils else code: weight for code, weight in sheet.items()}


def _foil_of(code: str, into: CardList) -> str:
    identity = Identity("id", f"{code}-foil")
    foil = identity.code
    if foil in into.cards and into.cards[foil].get("variant_of") != code:
        foil = identity.unmistakable_code
    if foil not in into.cards:
        base = {"rarity": NO_RARITY, **into.known.cards.get(code, {}), **into.cards.get(code, {})}
        shared = {key: base[key] for key in ("name", "rarity", "set", "number", "kind") if base.get(key)}
        into.cards[foil] = shared | {"code": foil, "variant_of": code, "variant": "Foil", "finish": "foil"}
        into.identities[foil] = Identity("id", foil)
    return foil


def link_printings(cards: CardList, wanted: bool) -> None:
    """Make later printings variants of the first, or only offer to. Namesakes with other rules stay apart."""
    printings: dict[tuple[str, ...], list[Entry]] = defaultdict(list)
    for card in cards.cards.values():
        if "variant_of" not in card:
            printings[(folded(card["name"]),)].append(card)
    for namesakes in [group for group in printings.values() if len(group) > 1]:
        for card in namesakes:
            printings[_rules(card)].append(card)
    groups = [group for key, group in printings.items() if len(key) > 1 and len(group) > 1]
    if groups:
        cards.offers.add("link_printings")
    if not (groups and wanted):
        return
    for base, *others in groups:
        taken = {"Foil"}
        for position, card in enumerate(others, 2):
            label = _label(base, card)
            label = f"{label} {position}" if label in taken else label
            taken.add(label)
            card |= {"variant_of": base["code"], "variant": label}
    for card in cards.cards.values():
        # A variant has no variants, so the foil of a later printing goes under the first too.
        if "variant_of" in (printing := cards.cards.get(card.get("variant_of", ""), {})):
            card |= {"variant_of": printing["variant_of"], "variant": f"{printing['variant']} Foil"}
    linked = counted(sum(len(group) - 1 for group in groups), "printing")
    cards.assumed.append(f"Linked {linked} to the first of the same name. A pack deals those only by name.")


def _rules(card: Entry) -> tuple[str, ...]:
    fields = [card.get(key) for key in ("name", "kind", "type", "cost", "power")]
    # Some printings leave out the reminders in brackets.
    fields.append(re.sub(r"\([^()]*\)", "", card.get("text") or ""))
    fields += [pair for pair in card.get("attributes", {}).items() if _RULES.fullmatch(bare(pair[0]))]
    return tuple(folded(str(field)) for field in fields)


def _label(base: Entry, card: Entry) -> str:
    differences = (
        card[key] for key in ("style", "set", "rarity") if card.get(key) not in ("", None, base.get(key))
    )
    return str(next(differences, "Alternate art"))[:_LONGEST_LABEL].strip()
