"""In a game file, a variant gives only what differs from its base card."""

from collections.abc import Mapping
from typing import Any

Section = dict[str, Any]
LISTS = ("cards", "deleted_cards")
OWN = ("code", "variant_of", "variant")


def with_bases_filled_in(document: Any) -> Any:
    """Return an unchecked game file with each variant given the keys that only its base has."""
    if not isinstance(document, dict):
        return document
    lists = {key: document[key] for key in LISTS if isinstance(document.get(key), list)}
    by_code = {str(c.get("code")): c for cards in lists.values() for c in cards if isinstance(c, dict)}

    def filled(card: Any) -> Any:
        if not isinstance(card, dict) or not card.get("variant_of"):
            return card
        base = by_code.get(str(card["variant_of"]), {})
        whole = {key: value for key, value in base.items() if key not in OWN} | card
        if not base and "name" not in card:
            names = (str(card.get(key))[:100] for key in ("code", "variant_of"))
            raise ValueError("The card “{}” is a variant of “{}”, which the file lacks.".format(*names))
        return whole

    return document | {key: [filled(card) for card in cards] for key, cards in lists.items()}


def shortened(document: Section, defaults: Mapping[str, Any]) -> Section:
    """Return an exported game file with each variant cut down to what differs from its base."""
    by_code = {card["code"]: card for key in LISTS for card in document.get(key, ())}

    def short(card: Section) -> Section:
        if not (base := by_code.get(card.get("variant_of"))):
            return card
        own = {key: card[key] for key in OWN if key in card}
        # A default is written too where the base has another value.
        values = {key: card.get(key, defaults[key]) for key in card | base if key not in OWN}
        return own | {key: value for key, value in values.items() if value != base.get(key, defaults[key])}

    return document | {key: [short(card) for card in document[key]] for key in LISTS if key in document}
