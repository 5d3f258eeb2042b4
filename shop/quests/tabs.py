from typing import Any

from django.utils import timezone
from django.utils.translation import gettext as _

from collecting.models import Game
from shop.quests.standing import quests_on


def tabs_of(game: Game) -> dict[str, Any]:
    return {"quests": _("Quests")} if quests_on(game, timezone.now()) else {}
