from typing import Any

from django.utils.translation import gettext as _

from collecting.models import Game


def tabs_of(game: Game) -> dict[str, Any]:
    return {"showing-off:community": _("Community")} if game.community else {}
