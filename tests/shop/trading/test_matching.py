import random

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from accounts.models import User
from collecting.models import Card
from shop.trading import summaries
from shop.trading.models import Trader
from shop.trading.worth import Appraiser
from tests.support.binders import API, give
from tests.support.games import api_client
from tests.support.trading import act, offer


@pytest.fixture
def game(make_game):
    return make_game(trading={"enabled": True, "untradeable": {"cards": ["c8"]}})


def trader(game, name, wishes=(), findable=True, **copies):
    user = User.objects.create_user(name)
    wallet, client = give(game, user, **copies), api_client(user)
    for card in Card.objects.filter(game=game, code__in=wishes):
        wallet.wishes.create(card=card)
    client.patch(API + "trade-preferences/", {"findable": findable})
    client.wallet = wallet
    return client


def matches(client):
    return client.get(API + "trade-matches/").json()["results"]


def test_the_best_partner_comes_first_with_a_trade_that_works(game):
    anns = trader(game, "ann", ["r2"], r1=2, c1=3, c5=1)
    trader(game, "one-way", r2=2, r1=1, c1=1)
    trader(game, "commons", c2=2)
    bobs = trader(game, "bob", ["r1"], r2=2, c3=2, c8=4)
    trader(game, "private", ["r1"], findable=False, r2=4)
    trader(game, "no-spares", ["r1"], r2=1)
    trader(game, "in-a-deck", ["r1"], r2=2).wallet.decks.create(name="Two", cards={"r2": 2})
    trader(game, "blocker", ["r1"], r2=4).put(API + "trade-blocks/ann/")
    best, *others = matches(anns)
    assert [match["player"] for match in others] == ["commons", "one-way"]
    assert (best["player"], best["they_have"], best["they_want"]) == ("bob", ["r2", "c3"], ["r1", "c1"])
    assert (best["give"], best["take"]) == ({"cards": {"r1": 1, "c1": 1}}, {"cards": {"r2": 1, "c3": 1}})
    assert act(bobs, offer(anns, best["give"], best["take"], to="bob")) == "accepted"
    assert "bob" not in [match["player"] for match in matches(anns)]
    anns.patch(API + "trade-preferences/", {"findable": False})
    assert matches(anns) == []


def test_matching_sees_new_cards_and_takes_the_same_queries_for_any_crowd(game):
    anns, bobs = trader(game, "ann", c1=2), trader(game, "bob")

    def queries():
        with CaptureQueriesContext(connection) as captured:
            found = len(matches(anns))
        return found, len(captured)

    give(game, bobs.wallet.user, c2=2)
    assert len(matches(anns)) == 1
    summaries.refresh_summaries()
    assert Trader.objects.get(wallet=bobs.wallet).entry_id == bobs.wallet.journal.latest("id").pk
    _one, alone = queries()
    for n in range(5):
        trader(game, f"p{n}", c3=2)
    assert queries() == (6, alone)


def test_a_private_binder_stays_off_the_trade_screen(game, client):
    client.force_login(trader(game, "ann", c1=1).wallet.user)
    bobs = trader(game, "bob", ["c1"], findable=False, r2=3)
    for findable in (False, True):
        bobs.patch(API + "trade-preferences/", {"findable": findable})
        page = client.get("/games/ember/trades/new/?to=bob").text
        assert ("×3" in page, "They want" in page) == (findable, findable)


@pytest.mark.parametrize("wanted", [{"r1": 1}, {"c1": 3}, {"r1": 2, "r2": 1, "c1": 1}])
def test_packs_to_pull_agrees_with_opening_packs(game, wanted):
    weights = {f"c{n}": 10 for n in range(1, 9)} | {f"r{n}": 5 for n in range(1, 5)}
    dice, packs = random.Random(1), 0
    for _player in range(3000):
        pulled = []
        while any(pulled.count(code) < copies for code, copies in wanted.items()):
            pulled += dice.choices(list(weights), list(weights.values()), k=5)
            packs += 1
    worth = Appraiser(game).worth({"cards": wanted, "packs": {"standard": 2}})
    assert worth.packs - 2 == pytest.approx(packs / 3000, rel=0.04)
    assert Appraiser(game).worth({"cards": {"r1": 1}}).packs == pytest.approx(1 / (1 - 0.95**5))


def test_giving_a_last_copy_or_a_decks_is_warned_of_first(game, client):
    anns, bobs = trader(game, "ann", c1=2, r1=1), trader(game, "bob", c2=1)
    anns.wallet.decks.create(name="Owls", cards={"c1": 2})
    giving = {"cards": {"c1": 1, "r1": 1}}
    warnings = anns.post(API + "trade-previews/", {"give": giving}).json()["warnings"]
    assert ["“Owls”" in warnings[0], "last copy of “Rare 1”" in warnings[1]] == [True, True]
    client.force_login(anns.wallet.user)
    url = f"/games/ember/trades/{offer(bobs, {'c2': 1}, giving)}/"
    assert "Read the warning" in client.post(url, {"action": "accept", "warned": warnings[:1]}).text
    assert client.post(url, {"action": "accept", "warned": warnings}).url == url + "arrived/"
