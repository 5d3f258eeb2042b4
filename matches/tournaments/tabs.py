"""The game's tab for sealed and draft events."""

from typing import Any

from django.utils.translation import gettext_lazy as _

from collecting.models import Game


def tabs_of(game: Game) -> dict[str, Any]:
    return {"tournaments": _("Events")}
