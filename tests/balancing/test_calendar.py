"""The calendar forecast: against the real site, against sums done by hand, and as a creator meets it."""

from collections import Counter
from datetime import UTC, date, datetime
from functools import partial
from itertools import count
from unittest import mock

import pytest
from django.db.models import Sum
from playwright.sync_api import expect

from balancing import tasks
from balancing.calendar import running
from balancing.calendar.account import Account
from balancing.calendar.player import Habit, Player
from balancing.calendar.reading import play_moment, read_world
from balancing.models import CalendarForecast
from collecting import holdings, ledger
from collecting.gamefile.exporting import export_game
from collecting.models import Game, LedgerEntry, Sealed
from collecting.sets.releasing import catch_up
from matches.ending import Finish, end_match
from matches.models import Outcome
from matches.rewards import pay_match
from shop.crafting.crafting import craft
from shop.crafting.scrapping import scrap_spares
from shop.offers.selling import offers_on_sale, place_order
from shop.offers.terms import availability
from shop.opening import open_sealed
from shop.quests.paying import pay_overdue_quests, unpaid
from tests.balancing.test_checking_offers import DAILY, PACK, money, offer
from tests.support.browsers import PHONE, assert_accessible
from tests.support.clock import at
from tests.support.games import api_client, cards, game_file

ROUTE = "/api/v1/games/ember/calendar-forecasts/"
EVE = "2031-03-02T12:00:00+00:00"  # of a Monday


def quest(goal, goods, **keys):
    return {"slug": goal, "name": goal, "goal": goal, "goods": goods, **keys}


LIVE_GAME = {
    "time_zone": "America/New_York",  # whose clocks go forward in this month
    "starting_balance": 12,
    "daily_reward_cap": 5,
    "max_copies": 3,
    "currencies": [{"code": "dust", "name": "Dust"}],
    "craft_currency": "dust",
    "rarities": [
        {"name": "Common", "percent": 90, "refund": 2, "craft_cost": 5},
        {"name": "Rare", "percent": 10, "refund": 4, "craft_cost": 9, "max_copies": 1},
    ],
    "cards": [card | {"set": "Tides" if n % 2 else "Base"} for n, card in enumerate(cards(12, 10))],
    "sets": [{"name": "Tides", "releases_at": "2031-03-14T18:00:00-04:00"}],
    "decks": [{"code": "starter", "name": "Starter", "cards": {"c1": 3, "r1": 2}}],
    "packs": [
        {
            "slug": "standard",
            "name": "Standard",
            "cost": 14,
            "size": 3,
            "pity": [{"tiers": ["Rare"], "within": 4}],
        },
        {
            "slug": "tides",
            "name": "Tides",
            "cost": 16,
            "size": 2,
            "pool": {"set": "Tides"},
            "protect_duplicates": True,
        },
    ],
    "boxes": [{"slug": "box", "name": "Box", "cost": 20, "pack": "standard", "count": 2, "stock": 2}],
    "welcome": {"decks": ["starter"], "packs": {"standard": 1, "tides": 1}},
    "offers": [
        offer("Daily", 0, money(main=1), limit=DAILY, ends_at="2031-03-10T00:00:00Z"),
        offer("Weekly", 0, PACK, limit={"count": 1, "per": "week"}),
        offer("Launch", 8, {"packs": {"tides": 2}, "cards": {"r2": 1}}, limit={"count": 1}),
    ],
    "quests": [
        quest("win_matches", money(main=2), per="day"),
        quest("play_matches", PACK, count=7, per="week", starts_at="2031-03-12T00:00:00Z"),
        quest("streak", money(dust=3), count=3, per="week"),
        quest("open_packs", money(main=3), count=3, per="week"),
        quest("collect_cards", money(main=5), count=6),
        quest("craft_cards", money(dust=2), rarity="Rare"),
        quest("complete_set", money(main=20), set="Base"),
    ],
}


class AlsoOnTheSite(Account):
    """Does each of a simulated player's deeds on the real site too, where the site's own rules answer it."""

    def __init__(self, world, seed, game, user):
        super().__init__(world, seed)
        self.game, self.user, self.matches = game, user, count()

    def settle(self):
        while unpaid().exists():
            pay_overdue_quests()

    def come(self, day):
        super().come(day)
        self.game = catch_up(Game.objects.get(pk=self.game.pk))
        self.wallet = ledger.wallet_of(self.game, self.user)
        self.settle()
        now = play_moment(self.game, day.date)
        shop = [*self.game.pack_types.all(), *self.game.boxes.all(), *offers_on_sale(self.game, now)]
        open_to_them = [each.slug for each in shop if availability(each, self.wallet, now).most != 0]
        assert [ware.slug for ware in day.wares if self.may_buy(ware)] == open_to_them

    def play_match(self, won):
        super().play_match(won)
        finish = Finish(self.user, Outcome.WIN if won else Outcome.LOSE)
        pay_match(end_match(self.game, str(next(self.matches)), "ai", [finish])[0].pk)
        self.settle()

    def buy(self, ware):
        super().buy(ware)
        place_order(self.game, self.user, **{ware.kind: ware.slug})
        self.settle()

    def open(self, slug):
        super().open(slug)
        sealed = Sealed.objects.filter(wallet=self.wallet, opened_at=None, pack_type__slug=slug)
        for box in sealed.exclude(box=None).filter(packs_inside__gt=0):
            open_sealed(self.game, self.user, [box.pk])
        open_sealed(self.game, self.user, [pack.pk for pack in sealed])
        self.settle()

    def scrap_spares(self):
        before = dict(self.owned)
        super().scrap_spares()
        if self.owned != before:
            scrap_spares(self.game, self.user)

    def craft(self, code):
        super().craft(code)
        craft(self.game, self.user, code)
        self.settle()


def test_a_month_on_the_real_site_agrees_with_the_forecast_to_the_coin(make_game, ann, monkeypatch):
    with at(EVE):
        game = make_game(**LIVE_GAME)
        world, habit = read_world(game, date(2031, 3, 3), 30, "ai"), Habit(4, 2)
    [forecast] = running.follow_players([world], {"regular": habit}, 0.6, players=1)[0]["habits"]

    account, packs = AlsoOnTheSite(world, "regular 0", game, ann), count()
    monkeypatch.setattr("shop.opening.mix", lambda *seeds: account.pack_seed(next(packs)))
    player, shares, finished = Player(account, habit, 0.6), [], {}
    for number, day in enumerate(world.days, 1):
        # A field whose default is timezone.now, such as a match's end, is out of the reach of `at`.
        with mock.patch("django.utils.timezone.datetime", wraps=datetime) as clock:
            clock.now.return_value = play_moment(game, day.date).astimezone(UTC)
            player.live(day)
            out = list(catch_up(Game.objects.get(pk=game.pk)).cards.values_list("code", "set"))
        owned = holdings.owned(account.wallet)
        account.wallet.refresh_from_db()
        assert (owned, account.wallet.balance) == (account.owned, account.balances["main"]), day.date
        shares.append(len(owned) / len(out))
        for name in {name for _, name in out} - {name for code, name in out if code not in owned}:
            finished.setdefault(name, number - (11 if name == "Tides" else 0))

    assert forecast["completion"]["median"] == pytest.approx(shares, abs=1e-4)
    assert {each["name"]: each["median_days"] for each in forecast["sets"] if each["median_days"]} == finished
    assert finished and forecast["packs_opened"] == account.wallet.openings.count()
    for key, sign, lookup in (("earned", 1, "amount__gt"), ("spent", -1, "amount__lt")):
        rows = (
            LedgerEntry.objects.filter(**{lookup: 0})
            .values_list("reason", "currency")
            .annotate(Sum("amount"))
        )
        assert {
            (each["reason"], code): sign * n for each in forecast["sources"] for code, n in each[key].items()
        } == {(reason, code): total for reason, code, total in rows}
    # So that the agreement means something, the month has used every rule.
    reasons = {
        "starting_balance",
        "welcome",
        "reward",
        "quest",
        "offer",
        "purchase",
        "refund",
        "scrap",
        "craft",
    }
    assert {each["reason"] for each in forecast["sources"]} == reasons
    assert len(Counter(account.wallet.quest_progress.exclude(paid_at=None).values_list("quest"))) == 7


# One card, in a pack of 20. Any match pays 2, so whoever plays 3 a day has it on their fourth day.
PLAIN = {
    "cards": cards(1, 0),
    "packs": [{"slug": "standard", "name": "Standard", "cost": 20, "size": 1}],
    "rewards": {"win_vs_ai": 2, "lose_vs_ai": 2},
}


@pytest.fixture
def few_players(monkeypatch):
    monkeypatch.setattr(
        "balancing.calendar.working.follow_players", partial(running.follow_players, players=3)
    )


def answered(creator, **question):
    client = api_client(creator)
    with at(EVE):
        asked = client.post(ROUTE, {"starts_on": "2031-03-03", "days": 14} | question, format="json")
        assert asked.status_code == 202, asked.json()
        tasks.work_out_calendar_forecast(asked.json()["id"])
    return client.get(f"{ROUTE}{asked.json()['id']}/").json()


def days_taken(outlook):
    return [habit["sets"][0]["median_days"] for habit in outlook["habits"]]


def test_a_change_stands_beside_the_saved_game_and_is_not_saved(make_game, creator, few_players):
    game = make_game(**PLAIN)
    before = export_game(game), game.changes.count()
    daily = {"casual": {"days_a_week": 7, "matches_a_day": 3}}
    result = answered(creator, habits=daily, change="packs: [{slug: standard, cost: 30}]")["result"]
    # The regular player earns 10 on Monday, Wednesday and Friday.
    assert (days_taken(result["saved"]), days_taken(result["changed"])) == ([4, 3, 1], [5, 5, 2])
    whole = game_file(**PLAIN, slug="other", daily_reward_cap=1).decode()
    assert days_taken(answered(creator, change=whole)["result"]["changed"]) == [None] * 3
    assert (export_game(Game.objects.get()), game.changes.count()) == before


def test_players_change_one_currency_into_another_and_craft_when_that_is_cheaper(
    make_game, creator, few_players
):
    craftable = [{"name": "Common", "percent": 100, "craft_cost": 6}]
    make_game(**PLAIN, rarities=craftable)
    assert days_taken(answered(creator)["result"]["saved"]) == [1, 1, 1]
    dust = {"currencies": [{"code": "dust", "name": "Dust"}], "craft_currency": "dust"}
    make_game(**PLAIN, **dust, rarities=craftable, offers=[offer("Sieve", 4, money(dust=2))])
    keen = answered(creator)["result"]["saved"]["habits"][2]
    assert ([(each["slug"], each["times"]) for each in keen["bought"]], keen["packs_opened"]) == (
        [("sieve", 3)],
        0,
    )


def test_a_faulty_question_says_why(make_game, creator, ann, monkeypatch):
    make_game(**PLAIN)
    for question, words in (
        ({"change": "rewards: {win_vs_al: 2}"}, "win_vs_al"),
        ({"change": "just words"}, "keys of the game file"),
        ({"change": "packs: [{slug: new, cost: 1}]"}, "name"),
        ({"starts_on": "2001-01-01"}, "today"),
        ({"days": 731}, "730"),
        ({"habits": {"keen": {"days_a_week": 8, "matches_a_day": 1}}}, "7"),
    ):
        refused = api_client(creator).post(ROUTE, question, format="json")
        assert (refused.status_code, words in refused.json()["detail"]) == (400, True), refused.json()
    assert api_client(ann).get(ROUTE).status_code == 403
    failed = answered(creator, change="welcome: {packs: {gone: 1}}")
    assert (failed["status"], failed["problem"]) == ("failed", "This game has no pack “gone”.")
    monkeypatch.setattr(running, "MOST_SECONDS", 0)
    assert "fewer days" in answered(creator)["problem"]
    assert [api_client(creator).post(ROUTE).status_code for _ in range(3)] == [202, 202, 429]


def test_a_creator_tries_a_price_and_sees_both_results(visit, make_game, creator):
    game = make_game(**PLAIN)
    page = visit(creator, "/admin/games/ember/calendar-forecast/", PHONE)
    page.get_by_label("Days", exact=True).fill("20")
    page.get_by_text("Try a change without saving it").click()
    page.get_by_label("Standard (gold)").fill("40")
    page.get_by_role("button", name="Run forecast").click()
    expect(page.locator("#sets td").last).to_contain_text("→ 2")
    page.wait_for_function("Chart.getChart('collection')?.data.datasets[5].data.at(-1) === 1")
    assert CalendarForecast.objects.get().change == "packs:\n- {slug: standard, cost: 40}\n"
    assert game.pack_types.get().cost == 20
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE
    assert_accessible(page)
