"""Gift codes with fewer uses than there are players, who race for them."""

from collections import defaultdict
from contextlib import contextmanager

from tests.support.faults.books import every

USES = 3
ENV = {f"CARDGAME_RATE_{name}": "1000000/minute" for name in ("GIFT_CODE", "GIFT_CODE_ADDRESS")}


@contextmanager
def around(cast, ask):
    cast.codes, cast.redeemers = [], defaultdict(list)  # (batch, code, goods); names by batch
    yield


def issue_a_code(client):
    goods = {"currency": {"main": client.random.randint(1, 30)}}
    batch = client.post("gift-codes/", {"goods": goods, "uses": USES}, token=client.cast.server_key)
    client.cast.codes.append((batch["id"], batch["codes"][0], goods))


def redeem_a_code(client):
    if not client.cast.codes:
        return
    batch, code, goods = client.random.choice(client.cast.codes[-2:])
    if client.post("redemptions/", {"code": code}, ["already_redeemed", "code_used_up"]):
        with client.player.lock:
            client.books.moved("gift_code", goods)
            client.cast.redeemers[batch].append(client.player.name)


ACTIONS = {issue_a_code: 1, redeem_a_code: 4}


def finish(cast, ask):
    batches = list(every(lambda route: ask(cast.server_key, route), "gift-codes/"))
    assert len(batches) == len(cast.codes), "a batch of codes was lost or doubled"
    for batch in batches:
        names = cast.redeemers[batch["id"]]
        assert batch["redeemed"] == len(names) == len(set(names)) <= USES, f"{batch} went to {names}"
