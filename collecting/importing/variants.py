"""Saves a card list's cards, and ties the foils and later printings among them to their bases."""

from collecting.editing import Edit
from collecting.editing.cards import save_cards
from collecting.editing.variants import INHERITED, inherit, write_fields
from collecting.importing.merging import Merge
from collecting.models import Card


def save_with_variants(edit: Edit, merge: Merge) -> None:
    """Save the merged cards. A new foil takes from its card whatever the file does not say of it."""
    entries, cards = merge.file.cards, [card for card, _rarity in merge.cards]
    edit.own_values.update({code: entry.keys() for code, entry in entries.items() if "variant_of" in entry})
    new = {card.code for card in cards if card.pk is None}
    bases = {card.code: entries[card.code]["variant_of"] for card in cards if card.code in edit.own_values}
    save_cards(edit, cards, checked=True)
    if not bases:
        return
    stored = {card.code: card for card in Card.with_retired.filter(game=edit.game)}
    changed, moved = {}, {}
    for code, base_code in bases.items():
        card, base = stored[code], stored[base_code]
        if code in new and entries[code].get("finish") == "foil":
            # The foil of a later printing belongs to the first, but looks like its own.
            inherit(card, stored.get(code.removesuffix("-foil"), base), but=entries[code])
        if (root := base.variant_of_id or base.pk) != card.pk:
            card.variant_of_id = moved[card.pk] = root
        changed[code] = card
    for card in stored.values():  # a card that has become a variant hands its own variants on
        if card.variant_of_id in moved:
            card.variant_of_id = moved[card.variant_of_id]
            changed[card.code] = card
    write_fields(list(changed.values()), ["variant_of", *INHERITED.values()])
