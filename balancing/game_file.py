"""Has an import say so when the game, as imported, lets players print money."""

from django.utils.translation import gettext as _

from balancing.checking import money_loops
from collecting.gamefile.keys import add_warnings
from collecting.models import Game


def money_loop_warnings(game: Game) -> list[str]:
    if game.published:
        sentence = _("Money loop, which players can use at once: %s")
    else:
        sentence = _("Money loop, to mend before you publish: %s")
    return [sentence % finding.detail for finding in money_loops(game)]


add_warnings(money_loop_warnings)
