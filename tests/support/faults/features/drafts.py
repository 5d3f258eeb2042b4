"""Drafts against a bot, with an entry to pay and the picks to keep."""

from collections import Counter, defaultdict
from contextlib import contextmanager

from tests.support.faults import rules
from tests.support.faults.books import every

ENTRY = {"currency": {"main": 8}}
TERMS = {"format": "draft", "packs": ["standard"], "seats": 2, "pick_seconds": None}


@contextmanager
def around(cast, ask):
    cast.picks = defaultdict(dict)  # {player's name: {event's name: the codes picked}}
    yield


def play_a_draft(client):
    """One in five is called off before it starts, which refunds the entry."""
    owner, name = client.cast.owner_token, client.key
    terms = TERMS | {"name": name, "seated": False, "keep": True, "entry": ENTRY}
    route = f"tournaments/{client.post('tournaments/', terms, token=owner)['id']}/"
    if joined := client.post(f"{route}join/", {}, ["insufficient_funds"]):
        with client.player.lock:
            client.books.moved("event_entry", ENTRY, -1)
    if not joined or client.random.random() < 0.2:
        client.post(f"{route}cancel/", {}, token=owner)
        with client.player.lock:
            client.books.moved("event_refund", ENTRY if joined else {})
        return
    client.post(f"{route}start/", {}, token=owner)
    event, picked = client.line.ask(client.player.token, route)[1], Counter()
    while pick := event["pick"]:
        card = client.random.choice(pick["cards"])
        event = client.post(f"{route}picks/", {"number": pick["number"], "card": card["id"]})
        picked[card["code"]] += 1
    assert Counter(card["code"] for card in event["pool"]) == picked and picked.total() == 5
    client.post(f"{route}finish/", {}, token=owner)
    client.cast.picks[client.player.name][name] = picked


ACTIONS = {play_a_draft: 0.4}


def finish(cast, ask):
    """Only the journal says which picks were past the maximum. Each must have been kept or refunded."""
    for player in cast.players:
        journal = every(lambda route, token=player.token: ask(token, route), "journal/")
        waiting = cast.picks[player.name]
        for entry in (entry for entry in journal if entry["kind"] == "event_cards"):
            picked, changes = waiting.pop(entry["note"], None), entry["changes"]
            kept = Counter(changes.get("cards", {}))
            assert picked and kept <= picked, f"not picked: {entry}"
            refund = sum(rules.REFUND[rules.RARITY[code]] for code in (picked - kept).elements())
            assert changes.get("currency", {}).get("main", 0) == refund, f"{entry} is not {picked}"
            player.books.moved("event_cards", changes)
        assert not waiting, f"{player.name} never got the picks of {list(waiting)}"
