"""Keeps variants in step with their base cards.

A variant's row holds a copy of each of its base's values, so whatever reads cards needs no special case.
When a base changes, its variants follow in every field in which they were the same as it.
"""

from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from copy import deepcopy
from typing import Any

from django.db.models import F, Q
from django.db.models.fields.files import FieldFile
from django.utils.translation import gettext as _

from collecting.editing.checks import title
from collecting.models import Card, Game
from guards.refusals import Invalid

OWN = ("id", "game", "code", "variant_of", "variant")
# Each field that a variant takes from its base, with its column.
INHERITED = {f.name: f.attname for f in Card._meta.concrete_fields if f.editable and f.name not in OWN}


def inherit(card: Card, base: Card, but: Collection[str] = ()) -> Card:
    """Give a card its base's values, except in the named fields."""
    for name, column in INHERITED.items():
        if name not in but:
            value = getattr(base, column)
            setattr(card, column, value.name if isinstance(value, FieldFile) else deepcopy(value))
    return card


def write_fields(cards: Sequence[Card], fields: Collection[str]) -> None:
    """Store these fields of saved cards. An upsert does that many times faster than `bulk_update`."""
    for card in cards:
        card.pk = None
    Card.with_retired.bulk_create(
        cards, batch_size=1000, update_conflicts=True, unique_fields=["game", "code"], update_fields=fields
    )


def link(game: Game, bases: Mapping[str, str | None]) -> None:
    """Make each card a variant of the card with the given code, or with None a base card."""
    cards, changed = {card.code: card for card in Card.with_retired.filter(game=game)}, []
    for code, base in bases.items():
        if base and base not in cards:
            detail = _("In %(card)s: the game has no card “%(base)s” for it to be a variant of.")
            raise Invalid(detail % {"card": title(cards[code]), "base": base[:100]}, "variant_of")
        if cards[code].variant_of_id != (wanted := cards[base].pk if base else None):
            cards[code].variant_of_id = wanted
            changed.append(cards[code])
    write_fields(changed, ["variant_of"])


@contextmanager
def following_bases(game: Game, own_values: Mapping[str, Collection[str]]) -> Iterator[None]:
    """Carry the block's changes to base cards over to their variants, and check the links.

    `own_values` is read afterwards. By a variant's code, it names fields that must stay as they are.
    """
    before = _bases(game)
    yield
    if not (after := _bases(game)):
        return
    _check_links(game)
    changed = {pk for pk, values in after.items() if before.get(pk, values) != values}
    followers = []
    for card in Card.with_retired.filter(game=game, variant_of__isnull=False) if changed else ():
        if card.variant_of_id in changed:
            old, new = before[card.variant_of_id], after[card.variant_of_id]
            if _follow(card, old, new, own_values.get(card.code, ())):
                followers.append(card)
    write_fields(followers, INHERITED.values())


def _bases(game: Game) -> dict[int, dict[str, Any]]:
    cards = Card.with_retired.filter(game=game).order_by()
    bases = Card.with_retired.filter(pk__in=cards.filter(variant_of__isnull=False).values("variant_of"))
    return {values["id"]: values for values in bases.order_by().values("id", *INHERITED.values())}


def _follow(card: Card, old: dict[str, Any], new: dict[str, Any], own: Collection[str]) -> bool:
    """Change the variant as its base has changed, and say whether that altered it."""
    changed = False
    for name, column in INHERITED.items():
        now = getattr(card, column)
        if name not in own and (value := _followed(now, old[column], new[column])) != now:
            setattr(card, column, value)
            changed = True
    return changed


def _followed(now: Any, old: Any, new: Any) -> Any:
    if not isinstance(now, dict):
        return new if now == old else now
    # Attributes follow one by one.
    values = {key: _followed(now.get(key), old.get(key), new.get(key)) for key in new | now}
    return {key: value for key, value in values.items() if value is not None}


def _check_links(game: Game) -> None:
    wrong = Q(variant_of__variant_of__isnull=False) | ~Q(variant_of__game=F("game"))
    card = Card.with_retired.filter(wrong, game=game, variant_of__isnull=False).first()
    if card is None or card.variant_of is None:
        return
    if card.variant_of.game_id != game.pk:
        raise Invalid(_("The base of %s is not one of this game's cards.") % title(card), "variant_of")
    if card.variant_of_id == card.pk:
        raise Invalid(_("The %s cannot be a variant of itself.") % title(card), "variant_of")
    detail = _("The %(base)s cannot both be a variant and have one, such as the %(card)s.")
    raise Invalid(detail % {"card": title(card), "base": title(card.variant_of)}, "variant_of")
