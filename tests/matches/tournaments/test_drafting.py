"""Hosting and drafting, over REST."""

from collections import Counter
from functools import partial

from django.test import Client

from accounts.models import User
from cardfiles.options import Options
from collecting.editing import editing
from collecting.importing.cards import import_cards
from collecting.models import Holding, JournalEntry
from live.models import Event as News
from matches.tournaments.models import DealtPack, Tournament
from matches.tournaments.tasks import keep_tournaments
from tests.support.games import api_client, cards
from tests.support.tournaments import Event


def codes(rows):
    return [row["code"] for row in rows]


def test_a_free_draft_puts_every_card_in_one_pool_and_touches_no_collection(game, ann, bob):
    event = Event(ann, bob, packs=["standard"] * 3, seats=4)
    shown = event.look()
    assert (shown["status"], shown["pick"], shown["pool"], len(shown["players"])) == ("open", None, [], 2)
    event.call(bob, "start/", expect="forbidden")
    event.start().call(ann, "start/", expect="wrong_stage")
    event.call(User.objects.create_user("late"), "join/", expect="wrong_stage")
    assert sorted(player["bot"] for player in event.look()["players"]) == [False, False, True, True]
    event.look(bob, "picks/", "wrong_stage")
    event.draft_to_the_end()
    log = {seat["name"]: codes(seat["picks"]) for seat in event.look(bob, "picks/")["seats"]}
    assert log["ann"] == codes(event.look()["pool"]) and [len(picks) for picks in log.values()] == [15] * 4
    dealt = Counter(code for pack in DealtPack.objects.all() for code in pack.codes)
    assert Counter(code for picks in log.values() for code in picks) == dealt
    assert event.look()["status"] == "building"
    assert not Holding.objects.exists() and not JournalEntry.objects.exists()


def test_three_m10_boosters_give_each_seat_45_cards(game, ann, shared_data):
    import_cards(game, (shared_data / "mtgjson/M10.json.gz").read_bytes(), None, Options())
    event = Event(ann, packs=["default"] * 3).start().draft_to_the_end()
    assert len(event.look()["pool"]) == 45
    assert [len(seat["picks"]) for seat in event.look(ann, "picks/")["seats"]] == [45] * 8


def test_no_reply_page_or_stream_holds_anothers_pack_or_picks(make_game, creator, ann, bob):
    game = make_game(cards=[card | {"code": f"zz{card['code']}zz"} for card in cards(200, 100)])
    event = Event(ann, bob, seats=3).start()
    own = set(codes(event.look(bob)["pick"]["cards"]))
    event.pick(ann)
    dealt = {code for pack in DealtPack.objects.all() for code in pack.codes}
    browser, page = Client(), event.look()["url"]
    for who, expected in (bob, own), (creator, set()), (game, set()):
        seen = f"{event.look(who)} {list(News.objects.values())}"
        if who is not game:
            browser.force_login(who)
            paths = [page + end for end in ("", "deck/", "log/", "packs/")] + [f"/events{page}"]
            seen += "".join(browser.get(path).text for path in paths)
        assert {code for code in dealt if code in seen} == expected
    assert event.look(bob, "packs/")["results"] == []
    event.look(bob, "?player=ann", "forbidden")
    event.look(creator, "?player=ann", "forbidden")


def test_a_click_just_as_the_clock_runs_out_takes_nothing_from_the_next_pack(game, ann):
    event = Event(ann, pick_seconds=30).start()
    first = event.look()["pick"]
    event.call(ann, "mark/", {"number": 1, "card": first["cards"][3]["id"]}, method="put")
    event.let_time_pass(30)
    event.pick(ann, first, "stale_pick")
    shown = event.look()
    assert codes(shown["pool"]) == [first["cards"][3]["code"]]
    assert (shown["pick"]["number"], len(shown["pick"]["cards"])) == (2, 4)
    event.pick(ann, first | {"number": 2, "cards": first["cards"][3:]}, "invalid")


def test_clicks_that_race_the_clock_make_one_pick(game, ann, race):
    event = Event(ann, pick_seconds=30).start()
    body = {"number": 1, "card": event.look()["pick"]["cards"][0]["id"]}
    clicks = [partial(api_client(ann).post, event.url + "picks/", body, format="json") for _ in range(4)]
    event.let_time_pass(29.8)
    answers = race([*clicks, keep_tournaments])[:-1]
    assert sorted(answer.status_code for answer in answers) in ([201, 409, 409, 409], [409] * 4)
    assert (len(event.look()["pool"]), event.look()["pick"]["number"]) == (1, 2)


def test_a_drafter_who_comes_back_two_picks_later_resumes_with_those_picks(game, ann, bob):
    event = Event(ann, bob, seats=2, pick_seconds=30).start()
    for _pick in range(2):
        while pick := event.look()["pick"]:
            event.pick(ann, pick)
        event.let_time_pass(30)
        keep_tournaments()
    assert next(player for player in event.look()["players"] if player["player"] == "bob")["away"]
    back = event.look(bob)
    assert (len(back["pool"]), back["pick"]["number"], back["you"]["away"]) == (2, 3, False)
    assert back["pick"]["seconds_left"] > 20
    assert len(event.call(bob, "leave/")["pool"]) == 3  # a bot stands in at once
    event.call(bob, "join/")
    event.pick(ann)
    assert event.look(bob)["pick"]["number"] == 4


def test_neither_an_outage_nor_a_pause_runs_down_a_clock(game, ann, bob):
    event = Event(ann, bob, pick_seconds=30).start()
    event.let_time_pass(600, site_is_up=False)
    keep_tournaments()
    assert event.look(bob)["pool"] == [] and event.look(bob)["pick"]["seconds_left"] > 25
    event.call(bob, "pause/", expect="forbidden", method="put")
    assert event.call(ann, "pause/", method="put")["paused"]
    event.let_time_pass(600)
    event.pick(bob, expect="draft_paused")
    event.call(ann, "pause/", method="delete")
    assert event.look(bob)["pool"] == [] and event.look(bob)["pick"]["seconds_left"] > 25


def test_what_cannot_be_hosted_is_refused_by_name(game, creator, ann, bob):
    event, client = Event(ann, bob, seats=2), api_client(ann)
    event.call(creator, "join/", expect="event_full")
    assert len(event.call(bob, "join/")["players"]) == 2

    def refusal(**terms):
        body = {"format": "draft", "packs": ["standard"], **terms}
        answer = client.post("/api/v1/games/ember/tournaments/", body, format="json").json()
        return answer["code"], *answer.get("fields", ())

    for field, wrong in [("seats", 1), ("seats", 17), ("packs", []), ("packs", ["no"]), ("format", "cube")]:
        assert refusal(**{field: wrong}) == ("invalid", field)
    assert refusal(weeks=3) == ("invalid", "weeks")
    for terms in ({"keep": True}, {"entry": {"currency": {"main": 1}}}, {"prizes": [{"cards": {"c1": 1}}]}):
        assert refusal(**terms) == ("forbidden",)
    User.objects.filter(pk=creator.pk).update(plan="free")
    assert refusal() == ("pro_required",)
    event.call(ann, "start/", expect="pro_required")
    User.objects.filter(pk=creator.pk).update(plan="pro")
    with editing(game, creator) as edit:
        for card in game.cards.all():
            edit.delete(card)
    assert refusal() == ("pack_invalid",)
    assert Tournament.objects.count() == 1 and not DealtPack.objects.exists()


def test_only_listed_events_and_your_own_are_in_the_list(game, ann, bob):
    listed, private = Event(ann, listed=True), Event(ann)

    def seen_by(who):
        return [
            row["id"] for row in api_client(who).get("/api/v1/games/ember/tournaments/").json()["results"]
        ]

    assert seen_by(bob) == [listed.id] and seen_by(ann) == seen_by(game) == [private.id, listed.id]
