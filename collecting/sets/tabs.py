from django.utils.translation import gettext as _

from collecting.models import Game
from collecting.sets.listing import spoilers


def tabs_of(game: Game) -> dict[str, str]:
    return {"spoilers": _("Coming soon")} if spoilers(game) else {}
