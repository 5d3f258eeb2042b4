"""What a creator should know about an unreleased set."""

from django.utils.translation import gettext as _

from collecting.models import CardSet, Game
from collecting.models.visibility import Visibility, previewing
from collecting.sets.editing import codes_in


@previewing()
def set_warnings(game: Game, card_set: CardSet) -> list[str]:
    """Warn of a set that hides no card, as a misspelt one does, or that players already have cards of."""
    if card_set.is_out:
        return []
    if not (codes := codes_in(game, card_set.name)):
        return [_("No card is in the set “%s” yet. A card joins it by giving that name.") % card_set.name]
    withdrawn = game.cards.filter(visibility=Visibility.WITHDRAWN).values_list("code", flat=True)
    if count := len(codes.intersection(withdrawn)):
        sentence = _(
            "Players have had some cards of “%(name)s” (%(count)d). They keep them, and those cards can "
            "still be looked up, but no pack deals them until the release."
        )
        return [sentence % {"name": card_set.name, "count": count}]
    return []
