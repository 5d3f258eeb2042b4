"""Reads and changes how a game shows its attributes."""

from collections import Counter
from collections.abc import Sequence

from django.utils.translation import gettext as _

from collecting.attributes.settings import CORNERS, Attribute, in_order
from collecting.editing import Edit
from collecting.models import Game
from collecting.models.fields import MAX_ATTRIBUTE_NAME
from guards.refusals import Invalid

MOST_SETTINGS = 1000
KEY = "card_attributes"


def stored_settings(game: Game) -> list[Attribute]:
    """Return the settings as the database has them now."""
    return in_order(Game.with_retired.values_list(KEY, flat=True).get(pk=game.pk), ())


def all_attributes(game: Game) -> list[Attribute]:
    """List every attribute of the game's cards in order, the hidden ones too."""
    cards = game.cards.values_list("attributes", flat=True)
    return in_order([each.stored() for each in stored_settings(game)], cards)


def save_settings(edit: Edit, attributes: Sequence[Attribute]) -> None:
    """Replace the game's settings with these, or raise Invalid."""
    _check(attributes)
    edit.game.card_attributes = [each.stored() for each in attributes]
    Game.objects.filter(pk=edit.game.pk).update(card_attributes=edit.game.card_attributes)


def arrange(edit: Edit, attributes: Sequence[Attribute]) -> None:
    """Put these attributes first, with these settings. The others keep theirs, hidden ones too."""
    before, named = stored_settings(edit.game), {each.name for each in attributes}
    after = [*attributes, *(each for each in before if each.name not in named)]
    if after != before:
        save_settings(edit, after)
        was = {each.name: each for each in before}
        fields = {
            each.name: [_in_words(earlier), _in_words(each)]
            for each in attributes
            if (earlier := was.get(each.name, Attribute(each.name))) != each
        }
        edit.note(_("Arranged the attributes"), fields)


def _in_words(attribute: Attribute) -> str:
    state = _("hidden") if attribute.hidden else _("shown")
    return ", ".join(filter(None, [attribute.title, state, str(CORNERS.get(attribute.corner, ""))]))


def _check(attributes: Sequence[Attribute]) -> None:
    if len(attributes) > MOST_SETTINGS:
        raise Invalid(_("A game may have settings for %d attributes.") % MOST_SETTINGS, KEY)
    names, corners = Counter(each.name for each in attributes), Counter(each.corner for each in attributes)
    for each in attributes:
        if not each.name.strip() or max(len(each.name), len(each.label)) > MAX_ATTRIBUTE_NAME:
            raise Invalid(_("An attribute's name has 1 to %d characters.") % MAX_ATTRIBUTE_NAME, KEY)
        if names[each.name] > 1:
            raise Invalid(_("The attribute “%s” is listed twice.") % each.name, KEY)
        if each.corner and each.corner not in CORNERS:
            raise Invalid(_("A corner is one of %s.") % ", ".join(CORNERS), KEY)
        if each.corner and corners[each.corner] > 1:
            sharing = ", ".join(other.title for other in attributes if other.corner == each.corner)
            raise Invalid(_("A corner holds one attribute, and these have the same: %s.") % sharing, KEY)
