"""Decks, rounds, entries, kept cards, prizes, leagues and statistics, over REST."""

from collections import Counter
from functools import partial

from django.test import Client

from accounts.models import User
from boosters.receipts import verify
from collecting.editing import editing
from collecting.gamefile.exporting import export_game
from collecting.ledger import wallet_of
from collecting.models import Holding, JournalEntry
from matches.models import Reward
from matches.tournaments.models import DealtPack, Entrant, Tournament
from matches.tournaments.tasks import keep_tournaments
from operations.account.deleting import delete_account
from operations.audit.running import audit
from tests.support.duels import settled
from tests.support.games import api_client, cards
from tests.support.tournaments import Event

DAY = 86_400
PAID = {"format": "sealed", "entry": {"currency": {"main": 30}}, "seated": False}


def held(user):
    return Counter(dict(Holding.objects.filter(wallet__user=user).values_list("card__code", "copies")))


def pool_of(event, user):
    return Counter(card["code"] for card in event.look(user)["pool"])


def say(event, who, match, winner, expect=200):
    return event.call(who, f"pairings/{match['id']}/reports/", {"winner": winner}, expect)


def decide(event, who, match, winner, expect=200):
    return event.call(who, f"pairings/{match['id']}/result/", {"winner": winner}, expect, "put")


def test_a_deck_holds_the_pool_and_free_basics_and_is_exported(make_game, ann):
    game = make_game(tournaments={"deck_size": 8, "basic_cards": ["c1"], "bot_attribute": "colour"})
    rules = api_client(game.owner).get("/api/v1/games/ember/tournament-rules/").json()
    assert rules == {"deck_size": 8, "basic_cards": ["c1"], "bot_attribute": "colour"}
    assert export_game(game)["tournaments"] == rules
    event = Event(ann, format="sealed", packs=["standard"] * 2)
    event.call(ann, "deck/complete/", expect="wrong_stage")
    pool = pool_of(event.start(), ann)
    code = max(pool)
    for wrong in ({code: pool[code] + 1}, {"nothing": 1}):
        event.call(ann, "deck/", {"cards": wrong}, "not_allowed_in_deck", "put")
    deck = event.call(ann, "deck/", {"cards": {"c1": 7, code: 1}}, method="put")["deck"]
    assert deck == {"cards": {"c1": 7, code: 1}, "size": 8, "size_due": 8, "ready": True}
    assert not event.call(ann, "deck/cards/", {"card": "c1", "change": -7})["deck"]["ready"]
    deck = event.call(ann, "deck/complete/")["deck"]
    assert deck["ready"] and deck["cards"]["c1"] >= 3 and deck["cards"][code] >= 1
    (browser := Client()).force_login(ann)
    page = event.look()["url"] + "deck/"
    assert f"{deck['cards']['c1']} Common 1" in browser.get(page).text
    assert 'name="Common 1"' in browser.get(event.url + "deck/cockatrice/").text
    assert len(browser.get(event.url + "deck/tabletop-simulator/").json()["ObjectStates"][0]["DeckIDs"]) == 8
    assert event.call(ann, "practice/")["duel"]
    event.call(ann, "rounds/", expect="too_few_players")


def test_results_that_players_report_pay_no_reward_and_prizes_only_once_confirmed(
    make_game, creator, ann, bob
):
    game = make_game(starting_balance=100)
    prizes = [{"currency": {"main": 50}, "packs": {"standard": 1}}, {"cards": {"r1": 1}}]
    event = Event(creator, ann, bob, prizes=prizes, **PAID).start()
    with editing(game, creator) as edit:
        pack = game.pack_types.get()
        pack.slug = "renamed"
        edit.save(pack)
    [match] = event.pair()
    event.call(creator, "rounds/", expect="round_unfinished")
    say(event, creator, match, "ann", "forbidden")
    say(event, ann, match, "creator", "invalid")
    say(event, ann, match, "ann")
    assert say(event, bob, match, "bob")["pairings"][0]["disputed"]
    decide(event, ann, match, "ann", "forbidden")
    shown = say(event, bob, match, "ann")
    assert (shown["status"], shown["prizes_paid"], shown["packs"]) == ("finished", False, ["renamed"])
    assert settled(game, ann, bob) == [70, 70] and not Reward.objects.exists()
    event.call(ann, "confirmation/", expect="forbidden")
    for _twice in range(2):
        assert event.call(creator, "confirmation/")["prizes_paid"]
    assert settled(game, ann, bob) == [120, 70] and (held(ann), held(bob)) == ({}, {"r1": 1})
    assert wallet_of(game, ann).sealed.count() == 1
    decide(event, creator, match, "bob", "already_decided")
    event.call(creator, "cancel/", expect="wrong_stage")
    assert not audit().broken


def test_three_rounds_through_the_duel_the_server_the_host_a_bye_and_a_drop(game, ann, bob):
    people = {user.username: user for user in (ann, bob, User.objects.create_user("cy"))}
    event = Event(*people.values(), format="sealed", rounds=3).start()

    def players_of(match):
        return [people[player["player"]] for player in match["players"]]

    [match] = event.pair()
    one, other = players_of(match)
    duel = event.call(one, f"pairings/{match['id']}/duel/")["duel"]
    duel_url = f"/api/v1/games/ember/duels/{duel}/"
    assert api_client(other).post(duel_url + "accept/", {}, format="json").status_code == 404
    assert event.call(other, f"pairings/{match['id']}/duel/")["duel"] == duel
    for who in (one, other):
        api_client(who).get(duel_url)
    assert api_client(other).post(duel_url + "leave/").json()["tournament"] == event.id
    keep_tournaments()
    assert Tournament.objects.get().pairings.get(source="duel").winner.wallet.user == one
    decide(event, ann, match, None, "already_decided")

    [match] = event.pair()
    before = Reward.objects.count()
    for _twice in range(2):
        decide(event, game, match, None)
    decide(event, game, match, match["players"][0]["player"], "match_conflict")
    assert [reward.outcome for reward in Reward.objects.order_by("pk")[before:]] == ["draw", "draw"]

    [match] = event.pair()
    shown = event.call(players_of(match)[0], "leave/")
    assert shown["status"] == "finished"
    assert sorted(p["players"][0]["player"] for p in shown["pairings"] if p["source"] == "bye") == sorted(
        people
    )
    assert sum(row["points"] for row in shown["standings"]) == 3 * 3 + 3 + 2 + 3
    assert [row["player"] for row in shown["standings"] if row["dropped"]] == [match["players"][0]["player"]]


def test_an_entry_is_refused_before_it_is_paid_and_refunded_once(make_game, creator, ann, bob):
    game = make_game(starting_balance=40, inventory_slots=9)
    Event(creator, keep=True, packs=["standard"] * 2, **PAID).call(ann, "join/", expect="inventory_full")
    event = Event(creator, ann, bob, **PAID)
    second = Event(creator, **PAID)
    second.call(ann, "join/", expect="insufficient_funds")
    event.call(ann, "leave/")
    assert settled(game, ann, bob) == [40, 10]
    event.call(ann, "join/")
    with editing(game, creator) as edit:
        for card in game.cards.all():
            edit.delete(card)
    second.call(creator, "join/", expect="pack_invalid")
    event.call(creator, "start/", expect="pack_invalid")
    for _twice in range(2):
        assert event.call(creator, "cancel/")["status"] == "cancelled"
    assert settled(game, ann, bob) == [40, 40] and not DealtPack.objects.exists() and not audit().broken
    Entrant.objects.update(refunded=False)
    assert audit().broken == ["event_entries", "event_refunds"]


def test_players_who_race_for_the_last_seats_pay_only_if_they_get_one(make_game, creator, race):
    game = make_game(starting_balance=100)
    event = Event(creator, seats=2, **PAID)
    users = [User.objects.create_user(f"player{number}") for number in range(4)]
    race([partial(api_client(user).post, event.url + "join/") for user in users * 2])
    assert sorted(settled(game, *users)) == [70, 70, 100, 100] and len(event.look()["players"]) == 2


def test_drafted_cards_are_kept_up_to_the_maximum_and_have_receipts(make_game, creator, ann, bob):
    rarities = [{"name": "Common", "percent": 80, "refund": 2}, {"name": "Rare", "percent": 20, "refund": 2}]
    game = make_game(max_copies=1, rarities=rarities)
    event = Event(creator, ann, keep=True, packs=["standard"] * 3, seats=3).start()
    event.look(ann, f"packs/{DealtPack.objects.first().pk}/receipt/", 404)
    assert not held(ann)
    pool = pool_of(event.draft_to_the_end(), ann)
    assert held(ann) == dict.fromkeys(pool, 1) and settled(game, ann) == [2 * (15 - len(pool))]
    packs = event.look(ann, "packs/")["results"]
    receipt = event.look(ann, f"packs/{packs[4]['id']}/receipt/")
    assert len(packs) == 9 and [card["code"] for card in receipt["cards"]] == packs[4]["cards"]
    assert verify(receipt).ok and verify(receipt).signature
    event.look(bob, f"packs/{packs[4]['id']}/receipt/", 404)
    assert not audit().broken


def test_a_league_adds_packs_each_week_and_the_rest_when_it_ends(make_game, creator, ann):
    make_game(max_copies=None)
    event = Event(creator, ann, format="sealed", packs=["standard"] * 2, weeks=4, keep=True).start()
    for days, count in (6, 10), (1, 15), (0, 15), (7, 20):
        event.let_time_pass(days * DAY)
        keep_tournaments()
        assert held(ann).total() == count
    assert event.call(creator, "finish/")["week"] == 4
    assert held(ann) == pool_of(event, ann) and held(ann).total() == 25 and not audit().broken


def test_an_abandoned_event_is_refunded_and_a_deleted_host_hands_over(make_game, creator, ann, bob):
    game = make_game(starting_balance=30)
    paid, free = Event(creator, bob, **PAID), Event(ann, bob, name="Ann's night").start()
    paid.let_time_pass(31 * DAY)
    keep_tournaments()
    assert paid.look()["status"] == "cancelled" and settled(game, bob) == [30]
    delete_account(ann)
    free.host, free.players = bob, [bob]
    shown = free.draft_to_the_end().look()
    assert (shown["is_host"], shown["name"], len(shown["pool"])) == (True, "Booster draft", 5)
    assert JournalEntry.objects.filter(kind="event_refund").count() == 1


def test_the_creator_sees_how_early_cards_go_and_how_their_decks_do(game, creator, ann, bob):
    event = Event(ann, bob, seats=3).start().draft_to_the_end()
    decide(event, ann, event.pair()[0], "bob")
    picks = [made for seat in event.look(ann, "picks/")["seats"] if seat["player"] for made in seat["picks"]]
    figures = api_client(creator).get("/api/v1/games/ember/tournament-statistics/").json()
    won, lost = pool_of(event, bob), pool_of(event, ann)
    assert figures["events"] == 1 and sum(card["picked"] for card in figures["cards"]) == 10
    for card in figures["cards"]:
        code = card["code"]
        turns, decks = (
            [made["turn"] for made in picks if made["code"] == code],
            (code in won) + (code in lost),
        )
        assert card["average_pick"] == (round(sum(turns) / len(turns), 2) if turns else None)
        assert card["seen"] == sum(code in (made["code"], *made["passed"]) for made in picks)
        assert (card["matches"], card["win_percent"]) == (
            decks,
            100 * (code in won) / decks if decks else None,
        )


def test_the_admin_hosts_a_paid_league_and_sets_the_rules(game, creator):
    (browser := Client()).force_login(creator)
    rules = {"deck_size": 9, "basic_cards": "common 2\nnothing"}
    assert "no card “nothing”" in browser.post("/admin/games/ember/drafting/", rules).text
    assert (
        browser.post("/admin/games/ember/drafting/", rules | {"basic_cards": "common 2"}).status_code == 302
    )
    terms = {"format": "league", "weeks": 3, "seats": 4, "pack-standard": 2, "entry": 5, "currency": "main"}
    answer = browser.post("/admin/games/ember/tournaments/", terms | {"prize-1": '{"cards": {"r1": 1}}'})
    hosted = Tournament.objects.get()
    assert answer.url == hosted.get_absolute_url() and "Sealed league" in browser.get(answer.url).text
    assert (hosted.deck_size, hosted.basic_cards, hosted.weeks, hosted.entry) == (9, ["c2"], 3, {"main": 5})
    assert hosted.prizes == [{}, {"cards": {"r1": 1}}]


def test_an_event_outlives_its_set_being_held_back_and_no_new_one_opens_it(make_game, creator, ann):
    tides = [card | {"set": "Tides"} for card in cards()]
    make_game(cards=tides)
    event = Event(creator, ann, keep=True, seats=2).start()
    game = make_game(cards=tides, sets=[{"name": "Tides", "draft": True}])
    assert len(event.draft_to_the_end().look(ann)["pool"]) == 5 and held(ann)
    (browser := Client()).force_login(ann)
    for page in ("", "deck/", "log/", "packs/"):
        assert browser.get(event.look()["url"] + page).status_code == 200
    assert api_client(creator).get("/api/v1/games/ember/tournament-statistics/").json()["events"] == 1
    body = {"format": "draft", "packs": ["standard"]}
    answer = api_client(game.owner).post("/api/v1/games/ember/tournaments/", body, format="json")
    assert answer.json()["code"] in ("invalid", "pack_invalid")


def test_the_events_tab_comes_with_the_first_event_or_with_rules(make_game, ann, client):
    make_game(), make_game(slug="other", tournaments={"deck_size": 8})
    client.force_login(ann)
    assert "/games/other/tournaments/" in client.get("/games/other/wallet/").text
    assert "/tournaments/" not in client.get("/games/ember/wallet/").text
    assert "/games/ember/tournaments/" in client.get("/games/ember/tables/").text
    Event(ann)
    assert "/games/ember/tournaments/" in client.get("/games/ember/wallet/").text


def test_a_player_who_is_taken_out_stays_out_until_the_host_lets_them_back(game, ann, bob, client):
    event = Event(ann, bob)
    for _stage in ("open", "drafting"):
        assert event.call(ann, "players/bob/", method="delete")["removed"][0]["player"] == "bob"
        event.call(bob, "join/", expect="forbidden")
        event.call(bob, "players/bob/", expect="forbidden", method="put")
        assert (event.look(bob)["is_removed"], event.look(bob)["removed"]) == (True, [])
        client.force_login(bob)
        page = client.get(event.look()["url"]).text
        assert "has taken you out" in page and "POST join/" not in page
        client.force_login(ann)
        assert "Let bob back" in client.get(event.look()["url"]).text
        event.call(ann, "players/bob/", method="put")
        assert event.call(bob, "join/")["you"]["dropped"] is False
        if event.look()["status"] == "open":
            event.start()
