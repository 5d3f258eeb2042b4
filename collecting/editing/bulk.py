"""Changes or deletes many cards at once."""

from collections.abc import Collection, Mapping
from typing import Any

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from cardfiles.words import some
from collecting.attributes.settings import as_text
from collecting.editing import Edit, checks
from collecting.editing.cards import Tally, save_cards
from collecting.gamefile.history import recorded
from collecting.models import Card, Game
from guards.refusals import Invalid

FIELDS = ["rarity", "set", "kind", "type", "style", "artist", "cost", "power", "ability", "card_face"]
MOST_AT_ONCE = 20_000


def chosen_cards(game: Game, codes: Collection[str]) -> QuerySet[Card]:
    wanted = set(codes)
    if not 0 < len(wanted) <= MOST_AT_ONCE:
        raise Invalid(_("Choose from 1 to %d cards.") % MOST_AT_ONCE, "cards")
    if unknown := wanted.difference(game.cards.values_list("code", flat=True)):
        raise Invalid(_("The game has no card “%s”.") % min(unknown), "cards")
    return game.cards.filter(code__in=wanted)


def change_cards(edit: Edit, codes: Collection[str], values: Mapping[str, Any]) -> Tally:
    """Give these cards the same values, as one entry of the log that can be undone.

    `attributes` changes only those that it names, and takes away one that is None.
    """
    values = dict(values)
    attributes = values.pop("attributes", {})
    cards = list(chosen_cards(edit.game, codes).select_related("rarity"))
    fields = {
        name: [
            some(dict.fromkeys(checks.shown(card, name) or "–" for card in cards)),
            "" if value is None else str(value),
        ]
        for name, value in values.items()
    }
    for name, value in attributes.items():
        earlier = dict.fromkeys(as_text(card.attributes.get(name, "–")) for card in cards)
        fields[name] = [some(earlier), "" if value is None else as_text(value)]
    for card in cards:
        card.attributes = {name: v for name, v in (card.attributes | attributes).items() if v is not None}
        for name, value in values.items():
            setattr(card, name, value)
    with recorded(edit, _("Edited together: %s") % _listed(cards), codes, fields):
        return save_cards(edit, cards)


def delete_cards(edit: Edit, codes: Collection[str]) -> None:
    cards = chosen_cards(edit.game, codes)
    if len(cards) == 1:
        edit.delete(cards[0])
    else:
        with recorded(edit, _("Deleted the cards %s") % _listed(list(cards)), codes):
            cards.update(retired=True)


def _listed(cards: list[Card], most: int = 10) -> str:
    names = ", ".join(card.name for card in cards[:most])
    if len(cards) <= most:
        return names
    return _("%(names)s and %(more)d more") % {"names": names, "more": len(cards) - most}
