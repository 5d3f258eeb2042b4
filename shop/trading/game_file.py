"""The game file's `trading` key."""

from typing import Any

from collecting.gamefile.keys import add_key
from collecting.models import Game
from shop.trading.policy import TradingSection, save_rules, stored_rules


def export_rules(game: Game) -> dict[str, Any]:
    return stored_rules(game.pk).model_dump(exclude_defaults=True)


add_key("trading", TradingSection, default={}, export=export_rules, load=save_rules)
