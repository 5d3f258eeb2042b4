import threading
from datetime import timedelta

import pytest
from django.db import connection, transaction
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from accounts.models import User
from collecting.events import feed, relaying
from collecting.events.emitting import emit, emit_entries
from collecting.events.models import GameEvent
from collecting.events.serializers import events_json
from collecting.inbox.models import ANNOUNCEMENT_POSTED
from collecting.ledger import wallet_of
from live.frames import parse
from matches.rewards import pay_match
from operations.account.deleting import delete_account
from operations.audit.running import audit
from shop.buying import buy
from shop.granting import grant
from shop.opening import open_sealed
from tests.support.clients import Server
from tests.support.games import api_client

GAME = "/api/v1/games/ember/"


def read_all(client, after=0, query=""):
    events, url = [], f"{GAME}events/?after={after}{query}"
    while url:
        page = client.get(url).json()
        events, url = events + page["results"], page["next"]
    return events


def test_the_feed_tells_what_happened_in_order(make_game, ann, bob):
    game = make_game(packs=[{"slug": "standard", "name": "Standard", "cost": 10, "size": 5}])
    grant(make_game(slug="other"), bob, currency=5)
    server = Server(game).client
    grant(game, ann, currency=25, reason="Sorry")
    [opening] = open_sealed(game, ann, [buy(game, ann, pack="standard", quantity=2).sealed[0].pk]).openings
    players = [{"player": "ann", "outcome": "win", "completed": True}]
    server.post(f"{GAME}matches/", {"external_id": "m1", "against": "ai", "players": players})
    pay_match(ann.wallets.get().rewards.get().match_id)

    events = read_all(server, query="&limit=3")
    assert [(each["id"], each["type"], each["player"]) for each in events] == [
        (1, "grant.made", "ann"),
        (2, "purchase.made", "ann"),
        (3, "pack.opened", "ann"),
        (4, "reward.paid", "ann"),
    ]
    granted, bought, opened, paid = (each["data"] for each in events)
    assert (granted["note"], granted["changes"]) == ("Sorry", {"currency": {"main": 25}})
    assert bought["changes"] == {"currency": {"main": -20}, "packs": {"standard": 2}}
    assert (opened["source"], opened["pack"], opened["cards"]) == (opening.pk, "standard", opening.cards)
    assert (paid["match"], paid["changes"]) == ("m1", {"currency": {"main": paid["amount"]}})
    for after in range(6):
        assert read_all(server, after) == events[after:]
    assert read_all(server, query="&type=pack.opened&type=grant.made&limit=1") == [events[0], events[2]]
    assert server.get(f"{GAME}events/?player=bob").json() == {"results": [], "next": None, "after": 4}
    assert api_client(ann).get(f"{GAME}events/").status_code == 403
    for query in ("after=-1", "after=x", f"after={10**30}", "type=pack.oppened", "limit=0"):
        assert server.get(f"{GAME}events/?{query}").json()["code"] == "invalid"

    delete_account(ann)
    assert [each["player"] for each in read_all(server)] == [f"deleted~{ann.pk}"] * 4


def test_describing_events_takes_a_fixed_number_of_queries(game, ann):
    counts = []
    for packs in (1, 1, 20):
        open_sealed(game, ann, [each.pk for each in grant(game, ann, pack="standard", quantity=packs).sealed])
        with CaptureQueriesContext(connection) as queries:
            events_json(game, feed.read_feed(game.pk, 0, 100)[0])
        counts.append(len(queries))
    assert counts[1] == counts[2]


def test_an_event_needs_a_declared_type_and_a_transaction(transactional_db, game):
    with pytest.raises(transaction.TransactionManagementError):
        emit(game, ANNOUNCEMENT_POSTED, {})
    with transaction.atomic(), pytest.raises(ValueError, match="add_event_type"):
        emit(game, "no.such", {})


@pytest.mark.postgres
@pytest.mark.both_databases
def test_an_event_that_commits_late_is_not_skipped_and_holds_nobody_up(race, game, ann, bob):
    if connection.vendor != "postgresql":
        pytest.skip("SQLite has one writer, so nothing commits out of order.")
    server, written, read = Server(game).client, threading.Event(), threading.Event()

    def slow():
        with transaction.atomic():
            grant(game, ann, currency=1)
            written.set()
            assert read.wait(60)

    def quick():
        assert written.wait(60)
        try:
            grant(game, bob, currency=2)
            return read_all(server)
        finally:
            read.set()

    first = race([slow, quick])[1]
    assert [(each["id"], each["player"]) for each in first] == [(1, "bob")]
    assert [(each["id"], each["player"]) for each in read_all(server, 1)] == [(2, "ann")]
    assert [event.wallet.user for event in GameEvent.objects.order_by("pk")] == [ann, bob]


def test_readers_who_race_writers_all_see_each_event_once(race, game):
    players = [User.objects.create_user(f"p{n}") for n in range(4)]

    def write(player):
        for amount in range(1, 11):
            grant(game, player, currency=amount)

    def read():
        seen, after = [], 0
        while len(seen) < 40:
            events, after, _more = feed.read_feed(game.pk, after, 7)
            seen += [(event.number, event.entry_id) for event in events]
        return seen

    *_written, first, second = race([*(lambda p=player: write(p) for player in players), read, read])
    assert first == second
    assert [number for number, _entry in first] == list(range(1, 41))
    assert len({entry for _number, entry in first}) == 40


def test_old_events_are_swept_and_a_reader_who_missed_them_is_told(game, ann):
    for amount in (1, 2, 3):
        grant(game, ann, currency=amount)
    server, old = Server(game).client, timezone.now() - feed.KEPT_FOR - timedelta(minutes=1)
    read_all(server)
    GameEvent.objects.filter(number__lte=2).update(at=old)
    feed.sweep_feeds()
    assert GameEvent.objects.count() == 3  # webhooks have yet to get them
    relaying.relay(game.pk)
    feed.sweep_feeds()
    assert [each["id"] for each in read_all(server)] == [each["id"] for each in read_all(server, 2)] == [3]
    gone = server.get(f"{GAME}events/?after=1")
    assert (gone.status_code, gone.json()["code"], gone.json()["resume_after"]) == (410, "events_expired", 2)


def test_the_audit_finds_a_lost_event_and_a_doubled_one(game, ann):
    grant(game, ann, currency=1)
    feed.feed_of(game.pk)
    assert audit().broken == []
    emit_entries(list(wallet_of(game, ann).journal.all()))
    assert audit().broken == ["events"]
    GameEvent.objects.filter(number=1).delete()
    assert audit().broken == ["feeds"]


def test_a_players_stream_has_their_own_events_and_resumes(game, ann, bob):
    wallet_of(game, bob)
    client = api_client(ann)
    snapshot = parse(client.get(f"{GAME}events/stream/").content)[0]
    assert (snapshot.kind, snapshot.data) == ("snapshot", {"balances": {"main": 0}})
    for player, amount in ((ann, 1), (bob, 2), (ann, 3)):
        grant(game, player, currency=amount)
    relaying.relay(game.pk)
    relaying.relay(game.pk)
    frames = parse(client.get(f"{GAME}events/stream/", headers={"Last-Event-ID": "0"}).content)
    mine = read_all(Server(game).client, query="&player=ann")
    assert [frame.data for frame in frames if frame.kind == "grant.made"] == mine
    assert [each["id"] for each in mine] == [1, 3]
    assert api_client(bob).get(f"{GAME}events/stream/?player=ann").status_code == 403
