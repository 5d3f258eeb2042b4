from collecting.editing import editing
from collecting.ledger import wallet_of
from shop.granting import grant
from shop.trading.policy import TradingSection, save_rules
from shop.trading.preferences import save_preferences
from shop.trading.trades import offer

PACK = {"packs": {"standard": 1}}
NAMES = {"trade-blocks/name": "player"}
IDS = {"trades/trade": "trade"}
BODIES = {
    ("post", "trades/"): {"give": {"currency": {"main": 1}}, "take": PACK},
    ("post", "trade-previews/"): {"give": PACK, "take": {}},
    ("put", "trading/"): {"enabled": True, "daily_limit": 5},
    ("patch", "trade-preferences/"): {"findable": False},
}
DESIGN_MODELS = ["TradingRules", "TradingRules_untradeable_rarities", "TradingRules_untradeable_cards"]


def add_things(things):
    """A gift from the game's owner that waits for the player, which nobody else may see, take or cancel."""
    game = things.game
    with editing(game, game.owner) as edit:
        save_rules(edit, TradingSection(enabled=True, currency=True))
    things.wallet.game = game
    grant(game, game.owner, by=None, pack="standard")
    things.trade = offer(wallet_of(game, game.owner), things.wallet.user, PACK, {}).pk
    save_preferences(things.wallet, findable=True)
