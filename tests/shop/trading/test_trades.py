from collections import Counter
from datetime import timedelta
from functools import partial

import pytest
from django.utils import timezone

from accounts.models import User
from balancing.checking import check_game
from balancing.dashboard import dashboard_figures
from boosters.receipts import commitment
from collecting.gamefile.exporting import export_game
from collecting.ledger import wallet_of
from collecting.models import Rarity, Wallet
from operations.account.deleting import delete_account
from operations.audit.running import audit
from shop.granting import grant
from shop.trading.models import Trade, TradeCard, TradingRules
from shop.trading.trades import expire_trades
from tests.support.binders import API, PRICED, give, standing
from tests.support.games import api_client, cards
from tests.support.trading import act, offer

ON = {"enabled": True}
PACK = {"packs": {"standard": 1}}


@pytest.fixture
def game(make_game):
    return make_game(trading=ON, rarities=PRICED)


def test_trading_is_off_until_turned_on(make_game, ann, client):
    give(make_game(), ann, c1=1)
    answer = api_client(ann).post(API + "trades/", {"to": None, "give": {"cards": {"c1": 1}}, "take": {}})
    assert (answer.status_code, answer.json()["code"]) == (403, "trading_off")
    client.force_login(ann)
    assert client.get("/games/ember/trades/").status_code == 404
    assert "/trades/" not in client.get("/games/ember/collection/cards/c1/").text


def test_both_sides_move_and_a_traded_pack_keeps_its_commitment(game, ann, bob):
    anns, bobs = api_client(ann), api_client(bob)
    give(game, ann, c1=2), give(game, bob, r1=1), grant(game, ann, by=None, pack="standard")
    [pack] = anns.get(API + "sealed/").json()["results"]
    trade = offer(anns, PACK | {"cards": {"c1": 2}}, {"r1": 1}, to="BOB")
    assert (standing(game, ann)[1], anns.get(API + "sealed/").json()["results"]) == ({}, [])
    assert audit().broken == []
    outsider = api_client(User.objects.create_user("cy"))
    assert [act(who, trade) for who in (outsider, anns, bobs, bobs)] == [
        "not_found",
        "forbidden",
        "accepted",
        "trade_closed",
    ]
    assert (standing(game, ann)[1], standing(game, bob)[1]) == ({"r1": 1}, {"c1": 2})
    assert bobs.get(API + "sealed/").json()["results"] == [pack]
    assert anns.post(API + "openings/", {"sealed": [pack["id"]]}).status_code == 404
    [opening] = bobs.post(API + "openings/", {"sealed": [pack["id"]]}).json()["openings"]
    receipt = bobs.get(f"{API}openings/{opening['id']}/receipt/").json()
    assert commitment(receipt["server_seed"]) == pack["commitment"]
    events = api_client(game.owner).get(API + "events/?after=0").json()["results"]
    done = [
        (event["player"], event["data"]["trade"]) for event in events if event["type"] == "trade.completed"
    ]
    assert sorted(done) == [("ann", trade), ("bob", trade)]
    assert "bob accepted your trade" in anns.get(API + "inbox/").text
    assert audit().broken == []


def test_an_acceptance_binds_only_the_terms_that_were_shown(game, ann, bob):
    anns, bobs = api_client(ann), api_client(bob)
    give(game, ann, c1=1, r1=1), give(game, bob, r2=1)
    shown = offer(anns, {"r1": 1}, {"r2": 1}, to="bob")
    for change in (anns.put, anns.patch):
        assert change(f"{API}trades/{shown}/", {"give": {"cards": {"c1": 1}}}).status_code == 405
    act(anns, shown, "cancel")
    worse = offer(anns, {"c1": 1}, {"r2": 1}, to="bob")
    assert (act(bobs, shown), standing(game, bob)[1]) == ("trade_closed", {"r2": 1})
    counter = offer(bobs, {"r2": 1}, {"r1": 1}, to="ann", counter_to=worse)
    assert (Trade.objects.get(pk=worse).status, act(anns, counter)) == ("declined", "accepted")
    assert standing(game, ann)[1] == {"c1": 1, "r2": 1}


def test_what_is_on_offer_cannot_be_scrapped_given_or_offered_again(game, ann, bob):
    anns = api_client(ann)
    give(game, ann, r1=1), give(game, bob, c1=1), grant(game, ann, by=None, pack="standard")
    offer(anns, PACK | {"cards": {"r1": 1}}, {"c2": 1})
    assert anns.post(API + "scraps/", {"card": "r1"}).json()["code"] == "not_owned"
    assert {offer(anns, {"r1": 1}, to="bob"), offer(anns, {"r1": 1}, {"c3": 1}), offer(anns, PACK)} == {
        "not_owned"
    }
    assert act(anns, offer(api_client(bob), {"c1": 1}, {"r1": 1})) == "not_owned"
    assert Trade.objects.count() == 2


@pytest.mark.parametrize("ending", ["cancelled", "declined", "expired", "deleted", "turned off"])
def test_all_that_a_trade_held_goes_back_once_and_always_fits(make_game, ann, bob, ending):
    rules = {"enabled": True, "currency": True}
    game, anns = (
        make_game(trading=rules, max_copies=2, inventory_slots=3, starting_balance=9),
        api_client(ann),
    )
    wallet = give(game, ann, c1=2)
    grant(game, ann, by=None, pack="standard")
    trade = offer(anns, PACK | {"cards": {"c1": 2}, "currency": {"main": 4}}, {"r1": 1}, to="bob")
    give(game, ann, c1=2, c2=1)
    if ending in ("cancelled", "declined"):
        assert act(anns if ending == "cancelled" else api_client(bob), trade, "cancel") == ending
    elif ending == "expired":
        Trade.objects.update(expires_at=timezone.now())
        assert act(api_client(bob), trade) == "trade_closed"
    elif ending == "deleted":
        delete_account(ann)
    else:
        make_game(trading={})
        TradingRules.objects.update(changed_at=timezone.now() - timedelta(hours=1))
    expire_trades(), expire_trades()
    assert act(api_client(bob), trade, "cancel") == "trade_closed"
    assert dict(wallet.holdings.values_list("card__code", "copies")) == {"c1": 4, "c2": 1}
    assert (Wallet.objects.get(pk=wallet.pk).balance, wallet.sealed.count(), audit().broken) == (9, 1, [])


def test_one_of_twenty_takes_an_open_offer(game, ann, race):
    give(game, ann, r1=1)
    trade = offer(api_client(ann), {"r1": 1}, {"c1": 1})
    players = [User.objects.create_user(f"p{n}") for n in range(20)]
    for player in players:
        give(game, player, c1=1)
    answers = race([partial(act, api_client(player), trade) for player in players])
    assert Counter(answers) == {"accepted": 1, "trade_closed": 19}
    expected = [{"r1": 1} if answer == "accepted" else {"c1": 1} for answer in answers]
    assert [standing(game, player)[1] for player in players] == expected
    assert (standing(game, ann)[1], audit().broken) == ({"c1": 1}, [])


def test_crossing_acceptances_and_a_cancel_neither_deadlock_nor_double(game, ann, bob, race):
    give(game, ann, c1=4, c2=4), give(game, bob, c3=4, c4=4)
    calls = []
    for _round in range(3):
        for maker, taker, given, taken in ((ann, bob, "c1", "c3"), (bob, ann, "c4", "c2")):
            trade = offer(api_client(maker), {given: 1}, {taken: 1})
            calls += [
                partial(act, api_client(taker), trade),
                partial(act, api_client(maker), trade, "cancel"),
            ]
    answers = Counter(race(calls))
    assert (answers["trade_closed"], answers["accepted"] + answers["cancelled"]) == (6, 6)
    together = Counter(standing(game, ann)[1]) + Counter(standing(game, bob)[1])
    assert (together, audit().broken) == ({"c1": 4, "c2": 4, "c3": 4, "c4": 4}, [])


def test_the_audit_finds_a_trade_that_holds_something_else(game, ann):
    give(game, ann, c1=2)
    offer(api_client(ann), {"c1": 1})
    TradeCard.objects.update(copies=2)
    assert audit().broken == ["trades"]
    TradeCard.objects.update(copies=1), Trade.objects.update(status="cancelled")
    assert audit().broken == ["trades"]


def test_acceptance_respects_the_maximum_and_room_of_both(make_game, ann, bob):
    game, anns, bobs = (
        make_game(trading=ON, max_copies=2, inventory_slots=5),
        api_client(ann),
        api_client(bob),
    )
    give(game, ann, c1=2, c2=2, c3=1), give(game, bob, c1=2, c2=1, c4=2)
    for given, taken, refusal in (
        ({"c1": 1}, {"c4": 1}, "max_copies"),
        ({"c3": 1}, {"c2": 1}, "max_copies"),
        ({"c3": 1}, {}, "inventory_full"),
        ({"c3": 1}, {"c4": 2}, "inventory_full"),
    ):
        trade = offer(anns, given, taken)
        assert (act(bobs, trade), act(anns, trade, "cancel")) == (refusal, "cancelled")
    assert standing(game, bob)[1] == {"c1": 2, "c2": 1, "c4": 2}
    assert act(bobs, offer(anns, {"c3": 1}, {"c4": 1})) == "accepted"


def test_a_market_takes_the_fee_that_was_shown_and_is_no_income(make_game, ann, bob):
    anns, bobs, gold = api_client(ann), api_client(bob), {"currency": {"main": 25}}
    give(make_game(trading=ON, starting_balance=100), ann, r1=1)
    assert offer(anns, {"r1": 1}, gold) == "untradeable"
    make_game(trading=ON | {"currency": True, "fee_percent": 10}, starting_balance=100)
    trade = offer(anns, {"r1": 1}, gold)
    game = make_game(trading=ON | {"currency": True, "fee_percent": 50}, starting_balance=100)
    assert act(bobs, trade) == "accepted"
    assert (standing(game, ann)[0], standing(game, bob)[0]) == (122, 75)
    assert offer(bobs, {"currency": {"main": 76}}) == "insufficient_funds"
    offer(bobs, gold)
    assert standing(game, bob)[0] == 50
    figures = dashboard_figures(game, 7)
    assert (figures["earned"], figures["spent"], figures["held"], audit().broken) == (200, 3, 197, [])


def test_the_creator_keeps_cards_out_and_makes_players_wait(make_game, creator, ann, bob):
    listed = [card | {"set": "Promo"} if card["code"] == "c2" else card for card in cards()]
    barred = {"rarities": ["Rare"], "sets": ["Promo"], "cards": ["c1"]}
    game = make_game(cards=listed, trading=ON)
    anns, bobs, owners = api_client(ann), api_client(bob), api_client(creator)
    give(game, ann, c1=1, c2=1, c3=3, r1=2), give(game, bob, c4=1)
    earlier = offer(anns, {"r1": 1})

    def rule(**rules):
        return owners.put(API + "trading/", ON | rules).json()

    assert rule(untradeable=barred)["untradeable"] == barred
    assert {offer(anns, {code: 1}) for code in ("c1", "c2", "r1")} | {act(bobs, earlier)} == {"untradeable"}
    owners.patch(f"{API}rarities/{Rarity.objects.get(name='Rare').pk}/", {"name": "Scarce"})
    assert export_game(game)["trading"] == ON | {"untradeable": barred | {"rarities": ["Scarce"]}}
    rule(daily_limit=1)
    first, second = offer(anns, {"c3": 1}), offer(anns, {"c3": 1})
    assert [act(bobs, first), act(bobs, second)] == ["accepted", "limit_reached"]
    rule(wait_days=2, wait_matches=1)
    assert {act(bobs, second), offer(bobs, {"c4": 1})} == {"too_new"}
    Wallet.objects.update(created_at=timezone.now() - timedelta(2))
    assert act(bobs, second) == "too_new"
    finish = {"player": "bob", "outcome": "lose", "completed": True}
    api_client(game).post(API + "matches/", {"external_id": "m", "against": "ai", "players": [finish]})
    assert act(bobs, second) == "accepted"
    for bad in ({"fee_percent": 99}, {"offer_days": 0}, {"fee": 1}, {"untradeable": {"cards": ["nope"]}}):
        assert rule(**bad)["code"] == "invalid"
    assert anns.put(API + "trading/", ON).status_code == 403


def test_bad_terms_are_refused_whole(game, ann):
    anns = api_client(ann)
    give(game, ann, c1=1)
    one = {"cards": {"c1": 1}}
    for body in (
        {"give": {}, "take": one},
        {"give": {"cards": {"c1": -1}}},
        {"give": {"cards": {"nope": 1}}},
        {"give": one, "take": one},
        {"give": one, "to": "ann"},
        {"give": one, "to": "nobody"},
        {"give": one, "to": ""},
        {"give": [1]},
        {"give": {"cards": {"c1": 1.5}}},
    ):
        assert anns.post(API + "trades/", body).status_code == 400, body
    assert (act(anns, 2**70), standing(game, ann)[1]) == ("not_found", {"c1": 1})


def test_blocks_refusals_and_suspensions_keep_offers_away(game, creator, ann, bob):
    anns, bobs = api_client(ann), api_client(bob)
    give(game, ann, c1=4), wallet_of(game, bob)
    posted, sent = offer(anns, {"c1": 1}), offer(anns, {"c1": 1}, to="bob")

    def board():
        return [trade["id"] for trade in bobs.get(API + "trades/?scope=board&card=c1").json()["results"]]

    assert board() == [posted]
    assert bobs.put(API + "trade-blocks/ann/").status_code == 204
    assert (board(), act(bobs, posted), act(bobs, sent)) == ([], "not_found", "trade_closed")
    assert (offer(anns, {"c1": 1}, to="bob"), standing(game, ann)[1]) == ("offers_refused", {"c1": 3})
    bobs.delete(API + "trade-blocks/ann/"), bobs.patch(API + "trade-preferences/", {"takes_offers": False})
    assert (board(), offer(anns, {"c1": 1}, to="bob")) == ([posted], "offers_refused")
    api_client(creator).put(API + "players/ann/suspension/", {"reason": "Fraud"})
    assert (board(), act(bobs, posted)) == ([], "offers_refused")


def test_the_check_warns_of_funnelling_and_the_desk_finds_it(make_game, creator, ann, bob, client):
    def warned(**keys):
        findings = check_game(make_game(**keys)).values()
        return any(finding.code == "funnelling" for found in findings for finding in found)

    assert not warned(trading=ON)
    assert warned(trading=ON, welcome=PACK)
    assert not warned(trading=ON | {"wait_matches": 3}, welcome=PACK)
    assert not warned(trading={}, welcome={}, starting_balance=500)
    assert warned(trading=ON, starting_balance=500)
    game, anns, bobs = make_game(trading=ON), api_client(ann), api_client(bob)
    give(game, ann, c1=1), grant(game, bob, by=None, pack="standard", quantity=9)
    act(bobs, offer(anns, {"c1": 1}, {"packs": {"standard": 9}}))
    [pair] = api_client(game).get(API + "trade-pairs/").json()["results"]
    assert (pair["giver"], pair["receiver"], pair["trades"]) == ("bob", "ann", 1)
    assert pair["packs"] == pytest.approx(9 - 1 / (1 - 0.9**5))
    client.force_login(creator)
    assert "6.6 packs" in client.get("/admin/games/ember/trades/").text
