from functools import partial

import pytest
from playwright.sync_api import expect

from collecting.editing import editing
from collecting.gamefile.exporting import export_game
from collecting.ledger import wallet_of
from guards.refusals import Invalid
from matches.ending import Finish, end_match
from operations.audit.running import audit
from shop.crafting.crafting import craft
from shop.crafting.scrapping import scrap
from shop.granting import grant
from shop.offers.selling import buy_offer
from shop.opening import open_sealed
from shop.quests.models import QuestProgress
from shop.quests.paying import pay_overdue_quests
from tests.support.binders import API, PRICED, give
from tests.support.browsers import PHONE, assert_accessible, assert_fits
from tests.support.clock import at
from tests.support.games import api_client, cards
from tests.support.services import wait_until


def quest(goal, count=1, **keys):
    return {
        "slug": goal,
        "name": goal.title(),
        "goal": goal,
        "count": count,
        "goods": {"currency": {"main": 100}},
    } | keys


def progress(game, name="ann"):
    """As the game's server reads it, which is no visit."""
    listed = api_client(game).get(f"{API}quests/?player={name}").json()["results"]
    return [f"{each['progress']}/{each['count']}{' done' * each['done']}" for each in listed]


def quest_pay(game, player):
    pay_overdue_quests()
    return sum(
        e.currency["main"] for e in wallet_of(game, player, entering=False).journal.filter(kind="quest")
    )


def test_matches_count_once_each_and_a_daily_quest_pays_once_a_day(make_game, ann):
    game = make_game(
        time_zone="Asia/Tokyo",
        quests=[quest("win_matches", 2, per="day"), quest("play_matches", 9, per="week")],
    )
    with at("2031-03-05T23:50+09:00"):
        for match, *how in (
            ("a", "win"),
            ("a", "win"),
            ("b", "lose"),
            ("c", "win", False),
            ("d", "win", True, "too_short"),
        ):
            end_match(game, match, "ai", [Finish(ann, *how)])
        assert (progress(game), quest_pay(game, ann)) == (["1/2", "2/9"], 0)
        for match in "ef":
            end_match(game, match, "ai", [Finish(ann, "win")])
        assert (progress(game), quest_pay(game, ann), quest_pay(game, ann)) == (["2/2 done", "4/9"], 100, 100)
    with at("2031-03-06T00:10+09:00"):
        assert progress(game) == ["0/2", "4/9"]
    assert audit().broken == []
    QuestProgress.objects.update(paid_at=None)
    assert audit().broken == ["quests"]


def test_a_daily_pack_at_ten_to_midnight_and_ten_past_is_a_streak_of_two(make_game, ann):
    daily = {
        "slug": "daily",
        "name": "Daily",
        "cost": 0,
        "goods": {"packs": {"standard": 1}},
        "limit": {"count": 1, "per": "day"},
    }
    game = make_game(time_zone="Europe/Paris", offers=[daily], quests=[quest("streak", 3)])
    for moment in ("2031-03-05T23:50+01:00", "2031-03-06T00:10+01:00"):
        with at(moment):
            buy_offer(game, ann, "daily")
    seen = []
    for day, comes in (
        (6, True),
        (7, False),
        (8, False),
        (8, True),
        (9, True),
        (9, True),
        (10, True),
        (20, False),
    ):
        with at(f"2031-03-{day:02}T12:00+01:00"):
            api_client(ann).get(API + "wallet/") if comes else grant(game, ann, currency=1)
            seen += progress(game)
    assert seen == ["2/3", "2/3", "0/3", "1/3", "2/3", "2/3", "3/3 done", "3/3 done"]


def test_a_card_that_is_scrapped_and_regained_does_not_count_twice(make_game, ann):
    quests = [
        quest("collect_cards", 3),
        quest("collect_cards", 3, slug="daily", per="day"),
        quest("craft_cards", 2, rarity="Rare"),
        quest("complete_rarity", rarity="Rare"),
        quest("complete_set"),
    ]
    game = make_game(rarities=PRICED, cards=cards(2, 2), starting_balance=500)
    give(game, ann, c1=1)
    game = make_game(rarities=PRICED, cards=cards(2, 2), quests=quests)
    assert progress(game) == ["0/3", "0/3", "0/2", "0/2", "0/4"]
    give(game, ann, r1=1)
    scrap(game, ann, "r1")
    assert progress(game) == ["2/3", "1/3", "0/2", "0/2", "1/4"]
    craft(game, ann, "r1")
    craft(game, ann, "c1")
    assert progress(game) == ["2/3", "1/3", "1/2", "1/2", "2/4"]
    craft(game, ann, "r2")
    scrap(game, ann, "r2")
    craft(game, ann, "r2")
    assert (progress(game), quest_pay(game, ann)) == (["3/3 done", "2/3", "2/2 done", "2/2 done", "3/4"], 300)


def test_a_server_reports_its_own_goals_and_racing_workers_pay_once(make_game, ann, race):
    game = make_game(quests=[quest("custom", 5), quest("open_packs", 2)])

    def report(who, slug="custom"):
        return (
            api_client(who).post(f"{API}quests/{slug}/progress/", {"player": "ann", "amount": 2}).status_code
        )

    assert [report(ann), report(game, "open_packs"), report(game, "nope")] == [403, 400, 404]
    packs = [
        partial(open_sealed, game, ann, [pack.pk])
        for pack in grant(game, ann, pack="standard", quantity=3).sealed
    ]
    race([*[partial(report, game)] * 4, *packs])
    race([pay_overdue_quests] * 4)
    assert (progress(game), wallet_of(game, ann).balance) == (["5/5 done", "2/2 done"], 200)


def test_quests_survive_export_and_follow_a_renamed_rarity(make_game):
    game = make_game(quests=[quest("complete_rarity", rarity="Rare"), quest("streak", 7, per="week")])
    with editing(game, game.owner) as edit:
        rare = game.rarities.get(name="Rare")
        rare.name = "Prize"
        edit.save(rare)
    exported = export_game(game)
    assert exported["quests"][0]["rarity"] == "Prize"
    assert export_game(make_game(**exported)) == exported


@pytest.mark.parametrize(
    ("bad", "words"),
    [
        (quest("dance"), "goal"),
        (quest("streak", 8, per="week"), "so many days"),
        (quest("complete_set", per="day"), "only once"),
        (quest("complete_set", set="Nope"), "no set “Nope”"),
        (quest("win_matches", rarity="Rare"), "no set or rarity"),
    ],
)
def test_a_quest_that_could_never_be_done_is_refused(make_game, bad, words):
    with pytest.raises(Invalid, match=words):
        make_game(quests=[bad])


def test_a_quest_is_made_in_the_admin_moves_in_the_reveal_and_is_paid_by_the_worker(
    visit, make_game, creator, ann
):
    game = make_game(quests=[quest("win_matches", 3, per="week"), quest("streak", 5), quest("complete_set")])
    grant(game, ann, pack="standard")
    admin = visit(creator, "/admin/games/ember/quests/new/")
    admin.get_by_label("Name", exact=True).fill("First pack")
    admin.get_by_label("Goal").select_option("open_packs")
    admin.get_by_label("How often").select_option("day")
    admin.locator("[name=goods]").evaluate("input => input.value = JSON.stringify({currency: {main: 7}})")
    admin.get_by_role("button", name="Save").click()
    expect(admin.get_by_text("Open a pack")).to_be_visible()

    page = visit(ann, "/games/ember/packs/", PHONE, reduced_motion="reduce")
    page.locator(".pile button").first.click()
    page.get_by_role("button", name="Reveal all").click()
    expect(page.locator("#reveal [data-quests-moved]")).to_contain_text("First pack · Quest done")
    page.get_by_role("button", name="Close").first.click()
    page.get_by_role("link", name="Quests").click()
    wait_until(lambda: wallet_of(game, ann).balance == 7, "the quest's reward")
    page.reload()
    expect(page.locator("#quest-first-pack")).to_contain_text("Done and paid")
    assert_fits(page)
    assert_accessible(page)


def test_a_pack_that_is_renamed_before_the_quest_is_paid_still_arrives(make_game, ann):
    game = make_game(quests=[quest("win_matches", goods={"packs": {"standard": 2}})])
    end_match(game, "a", "ai", [Finish(ann, "win")])
    assert QuestProgress.objects.get().paid_at is None
    with editing(game, game.owner) as edit:
        pack = game.pack_types.get(slug="standard")
        pack.slug = "booster"
        edit.save(pack)
    pay_overdue_quests()
    assert list(wallet_of(game, ann).sealed.values_list("pack_type__slug", flat=True)) == ["booster"] * 2
    assert audit().broken == []
