"""Webhooks, sent to loopback servers that each test starts, and checked by the standardwebhooks library."""

import json
import threading
from datetime import timedelta

import pytest
import standardwebhooks
from django.db import transaction
from django.utils import timezone
from django.utils.http import http_date

from collecting.events.relaying import relay
from collecting.journal.transfers import Move, transfer
from collecting.ledger import lock_wallet
from collecting.models.journal import KINDS
from collecting.webhooks import attempts, rules
from collecting.webhooks.models import Delivery, Webhook
from collecting.webhooks.sending import send_deliveries, sender_is_needed
from shop.buying import buy
from shop.granting import grant
from shop.opening import open_sealed
from tests.support.clients import Server
from tests.support.games import api_client
from tests.support.loopback import loopback_server

HOOKS = "/api/v1/games/ember/webhooks/"


@pytest.fixture
def receiver(settings):
    settings.ALLOW_PRIVATE_ADDRESSES = True
    with loopback_server() as server:
        yield server


def deliver(*games):
    for game in games:
        relay(game.pk)
    send_deliveries()


def make_due():
    Delivery.objects.update(due_at=timezone.now())
    Webhook.objects.update(paused_until=timezone.now())


def verified(secret, request):
    return standardwebhooks.Webhook(secret).verify(request.body, request.headers)


def test_each_wanted_event_is_posted_signed_as_the_feed_shows_it(game, creator, ann, receiver):
    owner = api_client(creator)
    grant(game, ann, currency=100)  # before the webhook
    made = owner.post(HOOKS, {"url": f"{receiver.url}/all"})
    assert (made.status_code, made.json()["secret"][:6]) == (201, "whsec_")
    some = owner.post(HOOKS, {"url": f"{receiver.url}/some", "types": ["purchase.made"]}).json()
    buy(game, ann, pack="standard")
    grant(game, ann, currency=1, reason="Größe 🎁")
    deliver(game)
    deliver(game)

    events = owner.get("/api/v1/games/ember/events/?after=1").json()["results"]
    secrets = {"/all": made.json()["secret"], "/some": some["secret"]}
    got = [(each.path, verified(secrets[each.path], each)) for each in receiver.received]
    got.sort(key=lambda pair: (pair[0], pair[1]["id"]))
    assert got == [("/all", events[0]), ("/all", events[1]), ("/some", events[0])]
    [shown] = owner.get(f"{HOOKS}{some['id']}/deliveries/").json()["results"]
    assert (shown["event"], shown["status"], shown["response_status"]) == (2, "delivered", 200)
    assert "whsec_" not in owner.get(HOOKS).text
    assert not sender_is_needed()


def test_a_purchase_that_is_rolled_back_has_no_event_and_no_webhook(game, creator, ann, receiver):
    grant(game, ann, currency=100)
    rules.add_webhook(game, creator, receiver.url)
    with pytest.raises(ZeroDivisionError), transaction.atomic():
        buy(game, ann, pack="standard")
        raise ZeroDivisionError
    deliver(game)
    assert Server(game).client.get("/api/v1/games/ember/events/?after=1").json()["results"] == []
    assert receiver.received == []
    buy(game, ann, pack="standard")
    deliver(game)
    assert [json.loads(each.body)["id"] for each in receiver.received] == [2]


def test_retries_keep_their_id_back_off_and_end(game, creator, ann, receiver):
    webhook = rules.add_webhook(game, creator, receiver.url)
    receiver.answer = lambda request: (302, {"Location": "/elsewhere"}, b"Moved \0\xff" * 1000)
    grant(game, ann, currency=1)
    for seconds in attempts.RETRY_SECONDS:
        deliver(game)
        delivery = Delivery.objects.get()
        assert (delivery.due_at - delivery.attempted_at).total_seconds() == pytest.approx(seconds, rel=0.21)
        make_due()
    deliver(game)
    assert Delivery.objects.values_list("status", "attempts").get() == ("failed", 11)

    receiver.answer = lambda request: (204, {}, b"")
    assert api_client(creator).post(f"{HOOKS}{webhook.pk}/resend/").json() == {"resent": 1}
    deliver(game)
    assert Delivery.objects.values_list("status", "webhook__failures").get() == ("delivered", 0)
    assert len(receiver.received) == 12
    assert len({(each.path, each.headers["webhook-id"], each.body) for each in receiver.received}) == 1


@pytest.mark.parametrize("as_date", [False, True])
def test_retry_after_pauses_the_whole_webhook(game, creator, ann, receiver, as_date):
    rules.add_webhook(game, creator, receiver.url)
    later = timezone.now() + timedelta(hours=1)
    receiver.answer = lambda request: (
        429,
        {"Retry-After": http_date(later.timestamp()) if as_date else 3600},
        b"",
    )
    for _each in range(2):
        grant(game, ann, currency=1)
        deliver(game)
    assert len(receiver.received) == 1
    assert abs(Webhook.objects.get().paused_until - later) < timedelta(minutes=5)


@pytest.mark.parametrize(("status", "failing_days"), [(410, 0), (500, 4)])
def test_a_receiver_that_is_gone_is_switched_off(game, creator, ann, receiver, status, failing_days):
    owner, url = api_client(creator), f"{HOOKS}{rules.add_webhook(game, creator, receiver.url).pk}/"
    Webhook.objects.update(failures=20, failing_since=timezone.now() - timedelta(days=failing_days))
    receiver.answer = lambda request: (status, {}, b"")
    for _each in range(2):
        grant(game, ann, currency=1)
        deliver(game)
    assert (len(receiver.received), Delivery.objects.get().status) == (1, "failed")
    assert owner.get(url).json()["disabled_because"]
    assert owner.post(f"{url}test/").json()["code"] == "webhook_off"
    receiver.answer = lambda request: (200, {}, b"")
    assert owner.patch(url, {"enabled": True}).json()["failing_since"] is None
    assert owner.post(f"{url}test/").json()["type"] == "webhook.test"
    deliver(game)
    assert verified(Webhook.objects.get().secret, receiver.received[1])["type"] == "webhook.test"


def test_receivers_that_hang_hold_up_no_other_games_deliveries(make_game, creator, ann, receiver):
    stuck, other, all_arrived = make_game(slug="stuck"), make_game(), threading.Event()
    waited = []

    def hang(request):
        waited.append(all_arrived.wait(10))
        return 200, {}, b""

    def count(request):
        if len(receiver.received) == 20:
            all_arrived.set()
        return 200, {}, b""

    receiver.answer = count
    with loopback_server(hang) as slow:
        for _each in range(rules.MAX_WEBHOOKS):
            rules.add_webhook(stuck, creator, slow.url)
        rules.add_webhook(other, creator, receiver.url)
        for game in [stuck] * 2 + [other] * 20:
            grant(game, ann, currency=1)
        deliver(stuck, other)
    assert waited == [True] * 20


def test_after_a_rotation_both_secrets_sign_for_a_day(game, creator, ann, receiver):
    webhook = rules.add_webhook(game, creator, receiver.url)
    new = api_client(creator).post(f"{HOOKS}{webhook.pk}/rotate/").json()["secret"]
    for _each in range(2):
        grant(game, ann, currency=1)
        deliver(game)
        Webhook.objects.update(old_secret_until=timezone.now())
    during, after = receiver.received
    assert verified(webhook.secret, during) == verified(new, during)
    assert verified(new, after)
    with pytest.raises(standardwebhooks.WebhookVerificationError):
        verified(webhook.secret, after)


def test_a_loopback_address_is_refused_when_given_and_at_delivery(game, creator, ann, receiver, settings):
    owner, webhook = api_client(creator), rules.add_webhook(game, creator, receiver.url)
    settings.ALLOW_PRIVATE_ADDRESSES = False
    named = {"url": f"http://localhost:{receiver.port}/"}
    for answer in (owner.post(HOOKS, named), owner.patch(f"{HOOKS}{webhook.pk}/", named)):
        assert "not a public address" in answer.json()["fields"]["url"][0]
    grant(game, ann, currency=1)
    deliver(game)
    assert "not a public address" in Delivery.objects.get().response
    assert receiver.received == []


def test_bad_webhooks_and_too_many_are_refused(game, creator, receiver):
    owner = api_client(creator)
    for wrong in ({"url": "nonsense"}, {"types": ["reward.payed"]}, {"rarities": ["Rare"]}, {"preset": "x"}):
        assert list(owner.post(HOOKS, {"url": receiver.url, **wrong}).json()["fields"]) == list(wrong)
    made = [owner.post(HOOKS, {"url": receiver.url}).json() for _each in range(rules.MAX_WEBHOOKS + 1)]
    assert made[-1]["code"] == "too_many_webhooks"
    assert owner.delete(f"{HOOKS}{made[0]['id']}/").status_code == 204
    assert owner.post(HOOKS, {"url": receiver.url}).status_code == 201


def test_discord_hears_of_rare_pulls_and_trades_and_pings_nobody(
    make_game, creator, ann, bob, receiver, settings, monkeypatch
):
    settings.SITE_URL = "https://cards.test"
    cards = [
        {"code": "c1", "name": "Mouse", "rarity": "Common"},
        {"code": "r1", "name": "@everyone [Owl](x)", "rarity": "Rare"},
    ]
    packs = [
        {
            "slug": code,
            "name": "Pack",
            "size": 1,
            "tiers": [{"name": "T", "always": 1, "entries": [{"card": code}]}],
        }
        for code in ("c1", "r1")
    ]
    game = make_game(cards=cards, packs=packs)
    game.cards.filter(code="r1").update(art=f"{'a' * 64}.webp")
    monkeypatch.setitem(KINDS, "swap", KINDS["adjustment"]._replace(event="trade.completed"))
    rules.add_webhook(game, creator, f"{receiver.url}/hook?thread_id=7", preset="discord")
    for player, pack in ((bob, "c1"), (ann, "r1")):
        open_sealed(game, player, [grant(game, player, pack=pack).sealed[0].pk])
    mouse, owl = (game.cards.get(code=code).pk for code in ("c1", "r1"))
    transfer(
        Move(lock_wallet(game, ann), "swap", 1, cards={owl: -1, mouse: 1}),
        Move(lock_wallet(game, bob), "swap", 1, cards={owl: 1, mouse: -1}),
    )
    deliver(game)

    pull, trade = (json.loads(each.body) for each in receiver.received)
    assert {each.path for each in receiver.received} == {"/hook?thread_id=7&wait=true"}
    assert pull["allowed_mentions"] == trade["allowed_mentions"] == {"parse": []}
    assert pull["content"] == "**ann** opened Pack and pulled:"
    picture = {"url": f"https://cards.test/media/{'a' * 64}.webp"}
    owl = r"\@everyone \[Owl\](x)"
    assert pull["embeds"] == [{"title": owl, "description": "Rare", "color": 0x3B82F6, "image": picture}]
    assert trade["content"] == f"A trade was made.\n**ann** got 1 × Mouse\n**bob** got 1 × {owl}"

    receiver.answer = lambda request: (404, {}, b"")
    rules.send_test(Webhook.objects.get())
    deliver(game)
    assert not Webhook.objects.get().enabled
