"""Adds to an upgraded site what release 0.1.0 did not have: trade offers and leaderboards."""

from benchmarks.launch.players import OPENERS
from collecting.editing import editing
from collecting.models import Game, Wallet
from operations.showing_off.scores import renew_tally
from shop.trading import policy, trades


def furnish(offers: int) -> None:
    """Turn trading on, put so many offers of one card for another on the board, and count the scores."""
    game = Game.objects.get()
    with editing(game, game.owner) as edit:
        policy.save_rules(edit, policy.TradingSection(enabled=True))
    game = Game.objects.get()
    codes = list(game.cards.values_list("code", flat=True))
    makers = Wallet.objects.select_related("user").order_by("pk")[OPENERS.start :][:offers]
    for number, maker in enumerate(makers):
        maker.game = game
        held = maker.holdings.order_by("card").values_list("card__code", flat=True)[number % 100]
        wanted = codes[(codes.index(held) + 1 + number % 50) % len(codes)]
        trades.offer(maker, None, {"cards": {held: 1}}, {"cards": {wanted: 1}})
    renew_tally(game)
