"""An offer without limits, and one whose stock the players race for."""

from contextlib import contextmanager

STOCK = 40
BUNDLE = {"cost": 18, "goods": {"packs": {"standard": 2}, "currency": {"dust": 3}}}
GAME_KEYS = {
    "offers": [
        {"slug": "bundle", "name": "Bundle", **BUNDLE},
        {"slug": "numbered", "name": "Numbered bundle", "stock": STOCK, **BUNDLE},
    ]
}


@contextmanager
def around(cast, ask):
    cast.numbered_sold, cast.sold_out = [], False
    yield


def buy_an_offer(client):
    slug = "bundle" if client.cast.sold_out else client.random.choice(["bundle", "numbered"])
    answer = client.post("purchases/", {"offer": slug}, ["insufficient_funds", "sold_out"])
    client.cast.sold_out |= client.outcome == "sold_out"
    if answer:
        assert len(answer["sealed"]) == 2
        with client.player.lock:
            client.books.note("offer", -BUNDLE["cost"])
            client.books.moved("offer", BUNDLE["goods"])
            client.books.received(answer["sealed"])
        if slug == "numbered":
            client.cast.numbered_sold.append(client.player.name)


ACTIONS = {buy_an_offer: 4}


def finish(cast, ask):
    sold = len(cast.numbered_sold)
    assert sold == STOCK if cast.sold_out else sold <= STOCK, f"{sold} were sold of a stock of {STOCK}"
