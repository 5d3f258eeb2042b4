from collections import Counter
from functools import partial

import pytest
from playwright.sync_api import expect

from accounts.models import User
from collecting.editing import editing
from collecting.gamefile.exporting import export_game
from collecting.gamefile.importing import import_game
from collecting.ledger import wallet_of
from collecting.models import JournalEntry
from guards.exact_json import dumps
from guards.refusals import Invalid
from operations.audit.running import audit
from shop.granting import grant
from shop.offers.models import OfferPurchase
from tests.support.binders import API, standing
from tests.support.browsers import PHONE, assert_accessible, assert_fits
from tests.support.clock import at
from tests.support.games import api_client

A_PACK = {"packs": {"standard": 1}}
DAILY = {
    "slug": "daily",
    "name": "Daily pack",
    "cost": 0,
    "goods": A_PACK,
    "limit": {"count": 1, "per": "day"},
}
STANDARD = {"slug": "standard", "name": "Standard Pack", "cost": 0, "size": 5}
STARTER = {"code": "starter", "name": "Starter", "cards": {"c1": 2, "r1": 1}}
WEEKEND = {"starts_at": "2031-03-07T18:00:00+01:00", "ends_at": "2031-03-10T00:00:00+01:00"}


def buy(user, **order):
    answer = api_client(user).post(API + "purchases/", order or {"offer": "daily"})
    return answer.json().get("code", answer.status_code)


@pytest.mark.parametrize(
    ("zone", "per", "first", "same", "resets_at"),
    [
        ("Europe/Paris", "day", "2031-03-05T00:10+01:00", "2031-03-05T23:50+01:00", "2031-03-05T23:00:00Z"),
        ("Europe/Paris", "week", "2031-03-03T00:00+01:00", "2031-03-09T23:59+01:00", "2031-03-09T23:00:00Z"),
        # Midnight comes twice on the first of these days, and not at all after the second.
        ("America/Havana", "day", "2028-11-05T00:10-04:00", "2028-11-05T00:10-05:00", "2028-11-06T05:00:00Z"),
        ("America/Havana", "day", "2028-03-11T00:00-05:00", "2028-03-11T23:59-05:00", "2028-03-12T05:00:00Z"),
    ],
)
def test_a_limit_counts_dates_in_the_games_time_zone(make_game, ann, zone, per, first, same, resets_at):
    make_game(time_zone=zone, offers=[DAILY | {"limit": {"count": 1, "per": per}}])
    with at(first):
        assert [buy(ann, offer="daily", quantity=1000), buy(ann)] == ["limit_reached", 201]
    with at(same):
        assert api_client(ann).post(API + "purchases/", {"offer": "daily"}).json()["resets_at"] == resets_at
        [listed] = api_client(ann).get(API + "offers/").json()["results"]
        assert listed["left"] == {"in_stock": None, "for_player": 0, "resets_at": resets_at}
    with at(resets_at):
        assert [buy(ann), buy(ann)] == [201, "limit_reached"]


def test_nothing_is_sold_shown_or_counted_down_outside_its_dates(make_game, ann, creator, client):
    make_game(offers=[DAILY | WEEKEND], packs=[STANDARD | WEEKEND])
    client.force_login(ann)
    for moment, answer in (
        ("2031-03-07T16:59:59Z", "not_on_sale"),
        ("2031-03-07T17:00Z", 201),
        ("2031-03-09T23:00Z", "not_on_sale"),
    ):
        with at(moment):
            client.force_login(ann)
            page = client.get("/games/ember/packs/").text
            seen = ['id="offer-daily"' in page, 'id="pack-standard"' in page, "data-changes-in" in page]
            seen.append(bool(client.get(API + "offers/").json()["results"]))
            assert (seen, buy(ann), buy(ann, pack="standard")) == ([answer == 201] * 4, answer, answer)
            assert len(api_client(creator).get(API + "offers/").json()["results"]) == 1


def test_a_stock_and_a_limit_hold_in_a_race(make_game, ann, race):
    promo = {"slug": "promo", "name": "Promo", "cost": 0, "goods": {"cards": {"r1": 1}}, "stock": 3}
    make_game(offers=[promo, DAILY], packs=[STANDARD | {"stock": 2}])
    players = [User.objects.create_user(f"p{n}") for n in range(8)]
    assert Counter(race([partial(buy, each, offer="promo") for each in players])) == {201: 3, "sold_out": 5}
    assert Counter(race([partial(buy, each, pack="standard") for each in players])) == {201: 2, "sold_out": 6}
    assert Counter(race([partial(buy, ann)] * 8)) == {201: 1, "limit_reached": 7}
    notes = JournalEntry.objects.filter(note__startswith="Promo").values_list("note", flat=True)
    assert (sorted(notes), audit().broken) == ([f"Promo, no. {n} of 3" for n in (1, 2, 3)], [])
    OfferPurchase.objects.filter(number=3).update(number=2)
    assert audit().broken == ["offers"]


def test_an_offer_is_paid_for_before_its_own_currency_arrives(make_game, ann):
    bundle = {
        "slug": "daily",
        "name": "Bundle",
        "cost": 10,
        "goods": {"currency": {"main": 8}, "decks": ["starter"]},
    }
    game = make_game(offers=[bundle], decks=[STARTER], starting_balance=19)
    assert [buy(ann, offer="daily", quantity=2), buy(ann, offer="daily", expected_cost=9), buy(ann)] == [
        "insufficient_funds",
        "price_changed",
        201,
    ]
    assert standing(game, ann) == (17, {"c1": 2, "r1": 1})


def test_the_welcome_gift_arrives_once_when_the_player_comes(make_game, ann, bob, race):
    game = make_game(
        welcome={"packs": {"standard": 2}, "decks": ["starter"]}, decks=[STARTER], inventory_slots=1
    )
    assert not grant(game, ann, currency=1).wallet.sealed.exists()
    race([partial(wallet_of, game, ann)] * 6)
    assert (wallet_of(game, ann).sealed.count(), wallet_of(game, ann).decks.count()) == (2, 1)
    assert wallet_of(make_game(), bob).sealed.count() == 2  # the deck is gone, and the rest is given


def test_offers_follow_a_renamed_pack_survive_export_and_stop_selling_what_is_deleted(make_game, ann, bob):
    deck_offer = {
        "slug": "deck",
        "name": "Deck",
        "cost": 1,
        "old_cost": 2,
        "goods": {"decks": ["starter"]},
        **WEEKEND,
    }
    game = make_game(
        offers=[DAILY, deck_offer],
        decks=[STARTER],
        welcome=A_PACK,
        time_zone="Asia/Tokyo",
        packs=[STANDARD | WEEKEND | {"limit": {"count": 2}}],
    )
    with editing(game, game.owner) as edit:
        pack = game.pack_types.get()
        pack.slug = "basic"
        edit.save(pack)
        edit.delete(game.decks.get())
    game.refresh_from_db()
    exported = export_game(game)
    assert [exported["welcome"], exported["offers"][0]["goods"]] == [{"packs": {"basic": 1}}] * 2
    assert export_game(import_game(dumps(exported | {"slug": "copy"}).encode(), bob).game) == exported | {
        "slug": "copy"
    }
    with at("2031-03-08T12:00Z"):
        assert [buy(ann), buy(ann, offer="deck")] == [201, "not_on_sale"]


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ({"offers": [DAILY | {"goods": {"packs": {"nope": 1}}}]}, "Daily pack.*no pack “nope”"),
        ({"offers": [DAILY | {"currency": "gems"}]}, "no currency “gems”"),
        ({"offers": [DAILY, DAILY]}, "Two offers"),
        ({"offers": [DAILY | {"limit": {"count": 1, "per": "month"}}]}, "per"),
        (
            {"offers": [DAILY | {"starts_at": WEEKEND["ends_at"], "ends_at": WEEKEND["starts_at"]}]},
            "after the start",
        ),
        ({"offers": [DAILY | {"ends_at": "2031-03-07T18:00"}]}, "time ?zone"),
        ({"welcome": {"cards": {"nope": 1}}}, "no card “nope”"),
        ({"time_zone": "Mars/Olympus"}, "not a time zone"),
    ],
)
def test_a_bad_key_is_refused_by_name(make_game, keys, words):
    with pytest.raises(Invalid, match=words):
        make_game(**keys)


def test_the_calendar_shows_what_is_coming_on_the_games_own_dates(make_game, creator, client):
    sets = [{"name": "Tides", "releases_at": "2031-03-01T00:00:00Z"}]
    make_game(time_zone="Asia/Tokyo", offers=[DAILY | WEEKEND], sets=sets)
    coming = api_client(creator).get(API + "calendar/").json()["coming"]
    assert [(each["key"], each["change"]) for each in coming] == [
        ("Tides", "starts"),
        ("daily", "starts"),
        ("daily", "ends"),
    ]
    client.force_login(creator)
    page = client.get("/admin/games/ember/calendar/?month=2031-03")
    days = {
        day.day: [each["name"] for each in dates]
        for week in page.context["weeks"]
        for day, dates in week
        if dates
    }
    assert days == {1: ["Tides"], 8: ["Daily pack"], 10: ["Daily pack"]}
    assert "02:00 Daily pack" in page.text


def test_a_designer_manages_offers_by_rest(game, creator, ann):
    designer = api_client(creator)
    assert [client.post(API + "offers/", DAILY).status_code for client in (api_client(ann), designer)] == [
        403,
        201,
    ]
    assert designer.patch(API + "offers/daily/", {"limit": {"count": 0}}).status_code == 400
    assert designer.patch(API + "offers/daily/", {"limit": {"count": 2}}).json()["limit"] == {"count": 2}
    assert buy(ann) == 201
    assert api_client(game).get(API + "offers/?player=ann").json()["results"][0]["left"]["for_player"] == 1
    assert (designer.delete(API + "offers/daily/").status_code, buy(ann)) == (204, "not_found")


def test_an_offer_is_made_in_the_admin_and_taken_in_the_shop(visit, make_game, creator, ann):
    promo = {
        "slug": "promo",
        "name": "Starter deck",
        "cost": 30,
        "old_cost": 50,
        "goods": {"decks": ["starter"]},
        "stock": 500,
    }
    game = make_game(time_zone="Asia/Tokyo", offers=[promo], decks=[STARTER])
    admin = visit(creator, "/admin/games/ember/offers/new/")
    admin.get_by_label("Name", exact=True).fill("Daily pack")
    admin.locator("[name=goods]").evaluate("(input, goods) => input.value = JSON.stringify(goods)", A_PACK)
    admin.get_by_label("On sale until").fill("2099-01-01T09:00")
    admin.locator("[name=limit_count]").fill("1")
    admin.locator("[name=limit_per]").select_option("day")
    admin.get_by_role("button", name="Save").dblclick()
    expect(admin.get_by_text("1 a day")).to_be_visible()
    assert game.offers.get(name="Daily pack").ends_at.isoformat() == "2099-01-01T00:00:00+00:00"

    page = visit(ann, "/games/ember/packs/", PHONE)
    assert_fits(page)
    assert_accessible(page)
    page.get_by_role("button", name="Take it free").dblclick()
    expect(page.locator("#offer-daily-pack")).to_contain_text("The next one comes")
    assert wallet_of(game, ann).sealed.count() == 1
