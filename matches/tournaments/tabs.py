"""Gives a game its Events tab, once it has rules for events or somebody has hosted one."""

from django.utils.translation import gettext as _

from collecting.models import Game
from matches.tournaments.settings import has_events


def tabs_of(game: Game) -> dict[str, str]:
    return {"tournaments": _("Events")} if has_events(game) else {}
