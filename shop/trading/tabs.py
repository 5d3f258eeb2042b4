"""Gives a game that has trading its tab."""

from django.utils.translation import gettext as _

from collecting.models import Game
from shop.trading.policy import rules_of


def tabs_of(game: Game) -> dict[str, str]:
    return {"trading:board": _("Trade")} if rules_of(game).enabled else {}
