"""Reversals and mass grants, in two currencies."""

import time

from tests.support.faults import rules
from tests.support.faults.books import every
from tests.support.services import wait_until

GAME_KEYS = {"currencies": [{"code": "dust", "name": "Dust"}]}


def reverse_a_grant(client):
    """The player's other client may spend the gold, scrap the card or open the pack in between."""
    code, books, owner = client.random.choice(list(rules.RARITY)), client.books, client.cast.owner_token
    goods = {"currency": {"main": client.random.randint(1, 60), "dust": 2}, "packs": {"standard": 1}}
    goods |= client.random.choice([{}, {"cards": {code: 1}}])
    if not (
        given := client.post("grants/", {"player": client.player.name, "goods": goods}, ["max_copies"], owner)
    ):
        return
    [pack] = given["sealed"]
    with client.player.lock:
        books.moved("grant", goods)
        books.received([pack])
        books.may_vanish.add(pack["id"])
    route = f"grants/{given['id']}/reversal/"
    taken = client.post(route, {"partial": True}, token=owner)["taken"]
    assert not client.post(route, {"partial": True}, ["already_reversed"], owner), "reversed twice"
    with client.player.lock:
        books.moved("reversal", taken, -1)
        if "packs" in taken:
            del books.sealed[pack["id"]]


def give_to_everyone(client):
    goods = {"currency": {"main": client.random.randint(1, 9), "dust": 1}, "packs": {"standard": 1}}
    client.post("mass-grants/", {"goods": goods, "reason": "Kept"}, token=client.cast.owner_token)
    for player in client.cast.players:
        with player.lock:
            player.books.moved("grant", goods)


def give_to_everyone_by_mistake(client):
    """Nobody spends dust, so all of it comes back, however far the giving had come."""
    owner = client.cast.owner_token
    job = client.post("mass-grants/", {"goods": {"currency": {"dust": 1000}}, "reason": "Oops"}, token=owner)
    client.post(f"mass-grants/{job['id']}/reversal/", {"reason": "Oops"}, token=owner)


ACTIONS = {reverse_a_grant: 2, give_to_everyone: 0.5, give_to_everyone_by_mistake: 0.3}


def finish(cast, ask):
    def mass_grants():
        time.sleep(0.2)
        return list(every(lambda route: ask(cast.owner_token, route), "mass-grants/"))

    wait_until(lambda: all(job["progress"] == 100 for job in mass_grants()), "every mass grant", timeout=300)
    kept = sum(job["reason"] == "Kept" for job in mass_grants())
    for player in cast.players:
        sealed = every(lambda route, token=player.token: ask(token, route), "sealed/")
        gifts = [each for each in sealed if each["id"] not in player.books.acquired]
        assert len(gifts) == kept, f"{player.name} has {len(gifts)} packs from {kept} mass grants"
        player.books.received(gifts)
