"""A webhook whose receiver, on loopback, must get every event of its types at least once and nothing else."""

import contextlib
import json
import time
from collections import Counter, defaultdict

import standardwebhooks

from tests.support.loopback import loopback_server
from tests.support.services import wait_until

ENV = {"CARDGAME_ALLOW_PRIVATE_ADDRESSES": "on"}
TYPES = ["trade.completed", "code.redeemed", "tournament.cards_kept", "box.opened"]
_running = {}


@contextlib.contextmanager
def around(cast, ask):
    refused = set()

    def answer(request):
        """Check the signature, and fail the first attempt at the first event and one in a hundred."""
        number = standardwebhooks.Webhook(_running["webhook"]["secret"]).verify(
            request.body, request.headers
        )["id"]
        first = (number % 100 == 0 or not refused) and number not in refused
        refused.add(number)
        return 500 if first else 204, {}, b""

    with loopback_server(answer) as receiver:
        after = ask(cast.server_key, "events/?limit=1000")["after"]
        webhook = ask(cast.owner_token, "webhooks/", {"url": receiver.url, "types": TYPES})
        _running.update(receiver=receiver, webhook=webhook, after=after)
        yield


def _every(get, token, route):
    page = {"next": route}
    while page["next"]:
        page = get(token, f"{route.partition('?')[0]}?{page['next'].partition('?')[2]}")
        yield from page["results"]


def finish(cast, get):
    receiver, webhook, after = _running["receiver"], _running["webhook"], _running["after"]
    feed = list(_every(get, cast.server_key, "events/?limit=1000"))
    assert [event["id"] for event in feed] == list(range(1, len(feed) + 1)), "the feed has a gap"
    # The run compares the journal with what was answered, so this holds the feed to the same.
    tokens = {player.name: player.token for player in cast.players} | {"creator": cast.owner_token}
    journal = Counter(
        (name, entry["id"])
        for name, token in tokens.items()
        for entry in _every(get, token, "journal/?limit=1000")
    )
    told = Counter((event["player"], event["data"]["entry"]) for event in feed if "entry" in event["data"])
    assert told == journal, f"the feed and the journal differ: {(told - journal) + (journal - told)}"

    wanted = [event["id"] for event in feed[after:] if event["type"] in TYPES]

    def all_delivered():
        time.sleep(0.5)
        route = f"webhooks/{webhook['id']}/deliveries/?limit=1"
        last = get(cast.owner_token, route)["results"]
        pending = get(cast.owner_token, f"{route}&status=pending")["results"]
        return last and last[0]["event"] == wanted[-1] and not pending

    wait_until(all_delivered, "every event to be delivered", timeout=600)
    ids = defaultdict(set)
    for request in receiver.received:
        event = json.loads(request.body)
        assert feed[event["id"] - 1 : event["id"]] == [event], f"an event that is not in the feed: {event}"
        ids[event["id"]].add(request.headers["webhook-id"])
    assert sorted(ids) == wanted, "an event was never delivered"
    assert all(len(each) == 1 for each in ids.values()), "a retry had another webhook-id"
    assert len(receiver.received) > len(ids), "nothing was retried"
