"""Trades that cross: players accept each other's offers while their makers cancel them."""

from contextlib import contextmanager

from tests.support.faults import rules

FEE_PERCENT = 10
GAME_KEYS = {"trading": {"enabled": True, "currency": True, "fee_percent": FEE_PERCENT}}


@contextmanager
def around(cast, ask):
    cast.offers, cast.trades_accepted = {}, 0  # {id: (maker, give, take)}, while perhaps open
    yield


def offer_a_trade(client):
    given, taken = client.random.sample(list(rules.RARITY), 2)
    give, take = {"cards": {given: 1}}, client.random.choice([{"cards": {taken: 1}}, {}])
    client.random.choice([give, take])["currency"] = {"main": client.random.randint(1, 15)}
    refusals = ["not_owned", "insufficient_funds", "too_many_offers"]
    if trade := client.post("trades/", {"to": None, "give": give, "take": take}, refusals):
        with client.player.lock:
            client.books.moved("trade_offer", give, -1)
        client.cast.offers[trade["id"]] = client.player, give, take


def answer_a_trade(client):
    """Accept one of the newest offers, or cancel it if it is the player's own."""
    if not (newest := list(client.cast.offers.copy().items())[-3:]):
        return
    pk, (maker, give, take) = client.random.choice(newest)
    if maker is client.player:
        if client.post(f"trades/{pk}/cancel/", {}, ["trade_closed"]):
            _ended(client.cast, pk, maker, "trade_return", give)
    elif client.post(
        f"trades/{pk}/accept/", {}, ["trade_closed", "not_owned", "max_copies", "insufficient_funds"]
    ):
        with client.player.lock:
            client.books.moved("trade", take, -1)
            _receive(client.books, "trade", give)
        _ended(client.cast, pk, maker, "trade", take)
        client.cast.trades_accepted += 1


def _receive(books, reason, goods):
    books.moved(reason, goods)
    if reason == "trade":
        books.note("trade_fee", -goods.get("currency", {}).get("main", 0) * FEE_PERCENT // 100)


def _ended(cast, pk, maker, reason, goods):
    assert cast.offers.pop(pk, None), f"trade {pk} ended twice"
    with maker.lock:
        _receive(maker.books, reason, goods)


ACTIONS = {offer_a_trade: 6, answer_a_trade: 10}


def finish(cast, ask):
    for pk, (maker, give, _take) in list(cast.offers.items()):
        assert ask(maker.token, f"trades/{pk}/cancel/", {})["status"] == "cancelled"
        _ended(cast, pk, maker, "trade_return", give)
    assert cast.trades_accepted or len(cast.players) == 1, "no trade was accepted"
