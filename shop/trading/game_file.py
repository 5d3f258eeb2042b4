"""The game file's `trading` key."""

from typing import Any

from django.utils.translation import gettext as _

from collecting.gamefile.keys import add_key, add_warnings
from collecting.models import Game
from shop.trading.policy import TradingSection, save_rules, stored_rules


def export_rules(game: Game) -> dict[str, Any]:
    return stored_rules(game.pk).model_dump(exclude_defaults=True)


def unknown_sets(game: Game) -> list[str]:
    """Warn of each untradeable set that holds no card, since its name may be misspelt."""
    named = stored_rules(game.pk).untradeable.sets
    used = set(game.cards.filter(set__in=named).values_list("set", flat=True))
    return [_("No card is in the untradeable set “%s”.") % name for name in named if name not in used]


add_warnings(unknown_sets)
add_key("trading", TradingSection, default={}, export=export_rules, load=save_rules)
