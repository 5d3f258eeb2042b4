"""Saves many cards at once."""

from collections.abc import Sequence
from typing import NamedTuple

from django.utils.translation import gettext as _

from collecting.editing import Edit, checks
from collecting.models import Card
from guards.refusals import Invalid

KEPT = ("id", "game", "code", "visibility")
COLUMNS = [field.attname for field in Card._meta.concrete_fields if field.name not in KEPT]


class Tally(NamedTuple):
    added: int
    changed: int
    unchanged: int


def save_cards(edit: Edit, cards: Sequence[Card], checked: bool = False) -> Tally:
    """Add each card, or replace every field of the one with its code, `position` too. Codes must differ.

    With `checked`, the caller has run `checks.check_fields` on each, before it locked the game.
    """
    checks.require_at_most(Card, len(cards))
    rarities = set(edit.game.rarities.values_list("pk", flat=True))
    stored = {
        row[0]: row[1:] for row in Card.with_retired.filter(game=edit.game).values_list("code", *COLUMNS)
    }
    different = []
    for card in cards:
        card.game, card.retired = edit.game, False
        if card.rarity_id not in rarities:
            raise Invalid(_("The rarity of %s is not one of this game's.") % checks.title(card), "rarity")
        if tuple(getattr(card, column) for column in COLUMNS) != stored.get(card.code):
            if not checked:
                checks.check_fields(card)
            card.pk = None
            different.append(card)
    Card.with_retired.bulk_create(
        different,
        batch_size=1000,
        update_conflicts=True,
        unique_fields=["game", "code"],
        update_fields=COLUMNS,
    )
    added = sum(card.code not in stored for card in different)
    tally = Tally(added, len(different) - added, len(cards) - len(different))
    if different:
        edit.note(_("Added %(added)d cards and changed %(changed)d") % tally._asdict())
    return tally
