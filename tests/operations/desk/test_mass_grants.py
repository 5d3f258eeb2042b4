import pytest
from django.db import connection

from accounts.models import User
from collecting import ledger
from collecting.editing import editing
from collecting.models import Wallet
from guards import limits
from operations.account.deleting import delete_account
from operations.audit.running import audit
from operations.desk import mass_grants
from operations.desk.models import MassGrant
from operations.desk.tasks import work_on_mass_grant
from shop.buying import buy
from shop.granting import grant
from shop.models import Grant
from tests.support.admin import EMBER, signed_in, submit
from tests.support.economy import economy
from tests.support.games import api_client

GAME = "/api/v1/games/ember/"
GOLD = {"currency": {"main": 10}}


@pytest.fixture
def game(make_game):
    yield economy(make_game, starting_balance=0, inventory_slots=2)
    assert audit().broken == []


@pytest.fixture
def players(game):
    return [ledger.wallet_of(game, User.objects.create(username=f"p{n}")).user for n in range(7)]


def balances(game):
    return list(Wallet.objects.filter(game=game).order_by("pk").values_list("balance", flat=True))


def start(game, goods=GOLD):
    return mass_grants.start(game, goods, game.owner, reason="Sorry")


def test_every_player_gets_it_once_even_if_full(game, players, make_game, ann):
    elsewhere = ledger.wallet_of(make_game(slug="other"), ann)
    grant(game, players[0], card="r1", quantity=2)
    delete_account(players[1])
    client, goods = api_client(game.owner), GOLD | {"cards": {"r1": 1}, "packs": {"standard": 3}}
    answer = client.post(GAME + "mass-grants/", {"goods": goods, "reason": "Sorry"})
    assert (answer.status_code, answer.json()["total"], answer.json()["progress"]) == (202, 6, 0)
    ledger.wallet_of(game, ann)  # too late
    for _ in range(2):
        work_on_mass_grant(answer.json()["id"])
    assert balances(game) == [14, 0, 10, 10, 10, 10, 10, 0]
    assert ledger.wallet_of(game, players[0]).sealed.count() == 3 and not elsewhere.grants.exists()
    [shown] = client.get(GAME + "mass-grants/").json()["results"]
    assert (shown["status"], shown["given"], shown["progress"]) == ("done", 6, 100)


def test_a_batch_that_dies_at_any_statement_is_done_again_whole(game, players):
    job = start(game, GOLD | {"boxes": {"box": 1}})
    deaths = 0
    while MassGrant.objects.get().is_unfinished:
        lives = iter(range(deaths))

        def die(execute, statement, *rest, lives=lives):
            if "SAVEPOINT" not in statement and next(lives, None) is None:
                raise SystemExit
            return execute(statement, *rest)

        try:
            with connection.execute_wrapper(die):
                mass_grants.do_batch(job.pk, 3)
        except SystemExit:
            deaths += 1
    assert deaths > 8
    assert balances(game) == [10] * 7 and Grant.objects.count() == 7


def test_workers_that_race_give_once(race, game, players):
    job = start(game)
    race([lambda: work_on_mass_grant(job.pk)] * 3)
    assert balances(game) == [10] * 7


def test_a_balance_that_can_hold_no_more_stops_nobody_else(game, players):
    ledger.adjustment(ledger.wallet_of(game, players[1]), currency={"main": limits.MAX_BALANCE})
    work_on_mass_grant(start(game).pk)
    assert balances(game) == [10, limits.MAX_BALANCE, 10, 10, 10, 10, 10]
    assert MassGrant.objects.values_list("given", "skipped").get() == (6, 1)


def test_a_pasted_list_is_read_as_people_paste_it_and_refused_whole(game, players, ann):
    client, page = signed_in(game.owner), EMBER + "mass-grants/"
    form = {"to": "list", "goods": '{"currency": {"main": 10}}', "reason": "Prize"}
    assert "Not players of this game: ann, x." in submit(client, page, form | {"players": "p0 ann x"}).text
    assert "List 1 to" in submit(client, page, form | {"players": " "}).text
    assert submit(client, page, form | {"players": '\ufeff"P5"\r\n p1,p5;\tp3\n\n'}).status_code == 302
    work_on_mass_grant(MassGrant.objects.get().pk)
    assert balances(game) == [0, 10, 0, 10, 0, 10, 0]
    for names in ([], None):
        body = {"goods": GOLD, "reason": "x", "players": names}
        assert api_client(game.owner).post(GAME + "mass-grants/", body).status_code == 400


def test_it_is_stopped_and_taken_back_from_one_player_or_from_all(game, players):
    job, client = start(game), api_client(game.owner)
    grant(game, players[0], currency=100)
    mass_grants.do_batch(job.pk, 4)
    assert client.post(f"{GAME}mass-grants/{job.pk}/stop/").json()["status"] == "stopped"
    work_on_mass_grant(job.pk)
    share = job.shares.get(wallet__user=players[0])
    assert client.post(f"{GAME}grants/{share.pk}/reversal/").status_code == 201
    assert balances(game) == [100, 10, 10, 10, 0, 0, 0]
    buy(game, players[1], pack="standard")
    assert [client.post(f"{GAME}mass-grants/{job.pk}/reversal/").status_code for _ in range(2)] == [202, 409]
    work_on_mass_grant(job.pk)
    assert balances(game) == [100, 0, 0, 0, 0, 0, 0] and MassGrant.objects.get().status == "reversed"


def test_it_stops_and_says_why_if_its_deck_is_deleted(game, players):
    job = start(game, {"decks": ["rares"]})
    game.decks.all().delete()
    work_on_mass_grant(job.pk)
    assert MassGrant.objects.values_list("status", "problem").get() == (
        "stopped",
        "This game has no deck “rares”.",
    )


def test_it_follows_a_pack_that_gets_a_new_slug_halfway(game, players):
    job = start(game, {"packs": {"standard": 1}})
    mass_grants.do_batch(job.pk, 2)
    one = grant(game, players[6], goods={"packs": {"standard": 1}})
    with editing(game, game.owner) as edit:
        pack = game.pack_types.get()
        pack.slug = "renamed"
        edit.save(pack)
    work_on_mass_grant(job.pk)
    assert MassGrant.objects.values_list("status", "given").get() == ("done", 7)
    assert signed_in(game.owner).get("/admin/shop/grant/ember/").status_code == 200
    taken = api_client(game.owner).post(f"{GAME}grants/{one.grant.pk}/reversal/").json()["taken"]
    assert taken == {"packs": {"renamed": 1}}
