import json
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from uuid import uuid4

import pytest
from allauth.account.models import EmailAddress
from django.apps import apps
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from accounts.models import Token, User
from accounts.personal_tables import listed_links, personal_tables
from collecting.deckbuilding.saving import create_deck
from collecting.editing.transactions import game_transaction
from collecting.gamefile.importing import import_game
from collecting.ledger import wallet_of
from collecting.models import Game, Wallet
from guards.refusals import Unauthenticated
from matches.duels.starting import accept_challenge, start_duel
from operations.account.deleting import delete_account
from operations.audit.running import audit
from shop.buying import buy
from shop.opening import open_sealed
from tabletop.hosting import open_table
from tabletop.seating import Visitor, sit_down
from tests.support.browsers import PHONE, assert_accessible
from tests.support.economy import economy, play
from tests.support.games import api_client, game_file

PASSWORD = "correct horse"
DELETION = "/api/v1/me/deletion/"


@pytest.fixture
def game(make_game):
    return economy(make_game)


@pytest.fixture
def zelda(db):
    zelda = User.objects.create_user("zelda", "zelda@example.com", PASSWORD, first_name="Zelda")
    EmailAddress.objects.create(user=zelda, email=zelda.email)
    return zelda


def signed_in(user):
    client = Client()
    client.force_login(user)
    return client


def test_the_export_has_all_of_a_players_data_and_no_secret(game, zelda, bob):
    wallet, _bobs = play(game, zelda), play(game, bob)
    client = api_client(zelda)

    text = client.get("/api/v1/me/data/").getvalue().decode()

    data = json.loads(text)
    [played] = data["games_played"]
    assert (data["account"]["email"], played["game"]) == ("zelda@example.com", "ember")
    assert played["balance"] == wallet.balance == sum(entry["amount"] for entry in played["ledger"])
    assert [each["cards"] for each in played["openings"]] == [o.cards for o in wallet.openings.order_by("id")]
    sealed = wallet.sealed.filter(opened_at=None).order_by("id")
    assert [each["commitment"] for each in played["sealed"]] == [each.commitment for each in sealed]
    assert sum(entry["changes"].get("packs", {}).get("standard", 0) for entry in played["journal"]) == len(
        sealed.filter(box=None)
    )
    assert all(played[part] for part in ("collection", "decks", "wishes", "crafts", "grants", "matches"))
    secrets = [*(each.secret_seed for each in sealed), zelda.password, zelda.tokens.get().digest, '"bob"']
    assert [secret for secret in secrets if secret in text] == []

    download = signed_in(zelda).get("/accounts/data/download/")
    assert "attachment" in download["Content-Disposition"]
    assert json.loads(download.getvalue())["games_played"] == data["games_played"]


def test_every_link_to_a_person_has_its_place_in_export_and_deletion():
    links = {
        (model, field.name)
        for model in apps.get_models()
        for field in model._meta.concrete_fields
        if field.related_model in (User, Wallet)
    }
    assert links - {(table.model, table.link) for table in listed_links()} == set()


WRITES = {
    "game": lambda user, game: import_game(game_file(slug=f"late{uuid4().hex}"), user),
    "table": lambda user, game: open_table(game, user),
    "deck": lambda user, game: create_deck(wallet_of(game, user), "Late"),
    "token": lambda user, game: Token.issue(name="late", user=user),
}


def assert_nothing_is_left(user):
    left = [table.key for table in personal_tables() if table.erased and table.rows_of(user).exists()]
    assert (left, user.games.count()) == ([], 0)


@pytest.mark.django_db(transaction=True)
@pytest.mark.skipif(connection.vendor != "sqlite", reason="on PostgreSQL the deletion waits for the import")
def test_a_game_that_lands_after_its_owners_deletion_is_refused(ann):
    def delete():
        delete_account(User.objects.get(pk=ann.pk))
        connection.close()

    with pytest.raises(Unauthenticated), game_transaction(None), ThreadPoolExecutor(1) as elsewhere:
        import_game(game_file(), ann)
        elsewhere.submit(delete).result()
    assert_nothing_is_left(ann)


def test_an_account_that_is_deleted_while_it_writes_leaves_nothing(game, race):
    def write(act, user):
        try:
            act(user, game)
        except Unauthenticated:
            return "refused"

    for number in range(4):
        user = User.objects.create_user(f"busy{number}")
        writes = [partial(write, act, user) for act in WRITES.values()]
        race([partial(delete_account, user, delete_games=True), *writes])
        assert_nothing_is_left(user)
    # `user` is as a request that began before the deletion still holds it.
    assert [write(act, user) for act in WRITES.values()] == ["refused"] * len(WRITES)
    assert_nothing_is_left(user)


def test_the_export_does_not_query_for_each_row(game, zelda):
    play(game, zelda)
    client, counts = api_client(zelda), []
    for _round in range(3):  # the first fills the caches
        with CaptureQueriesContext(connection) as queries:
            client.get("/api/v1/me/data/")
        counts.append(len(queries))
        open_sealed(game, zelda, [each.pk for each in buy(game, zelda, pack="standard", quantity=9).sealed])
    assert counts[1] == counts[2]


def test_deleting_an_account_erases_the_person_and_keeps_the_books(game, zelda, bob):
    wallet, bobs = play(game, zelda), play(game, bob)
    duel = accept_challenge(bobs, start_duel(wallet, "challenge", None).pk, None)
    sit_down(open_table(game, zelda), Visitor(bob))
    sit_down(table := open_table(game, bob), Visitor(zelda))
    client, browser = api_client(zelda), signed_in(zelda)

    assert client.post(DELETION, {"username": "Zelda", "password": PASSWORD}).status_code == 204

    # Live events, which name who moved, expire by themselves.
    models = [model for model in apps.get_models() if model._meta.app_label != "live"]
    assert [model for model in models if "zelda" in str(list(model._base_manager.values())).lower()] == []
    assert audit(None).broken == []
    assert not wallet.decks.exists() and wallet.ledger.exists()
    duel.refresh_from_db()
    assert (duel.status, [seat.name for seat in table.seats.all()]) == ("finished", ["bob"])
    assert client.get("/api/v1/me/").status_code == 401
    assert browser.get("/accounts/data/").status_code == 302
    newcomer = api_client(User.objects.create_user("zelda"))
    assert newcomer.get("/api/v1/games/ember/collection/").json()["results"] == []


@pytest.mark.parametrize(
    ("body", "field"),
    [({"username": "zelda"}, "password"), ({"username": "bob", "password": PASSWORD}, "username")],
)
def test_a_token_alone_cannot_delete_an_account(zelda, body, field):
    assert list(api_client(zelda).post(DELETION, body).json()["fields"]) == [field]
    assert User.objects.get(pk=zelda.pk).is_active


def test_a_creators_games_go_only_if_they_say_so(game, creator, ann):
    play(game, ann)
    client = api_client(creator)
    refusal = client.post(DELETION, {"username": "creator"}).json()
    assert (refusal["code"], refusal["games"], Game.objects.count()) == ("owns_games", ["ember"], 1)

    assert client.post(DELETION, {"username": "creator", "delete_games": True}).status_code == 204
    assert (Game.objects.count(), audit().broken) == (0, [])
    assert json.loads(api_client(ann).get("/api/v1/me/data/").getvalue())["games_played"][0]["collection"]


def test_the_last_administrator_stays(db):
    one, two = (api_client(User.objects.create_superuser(name)) for name in ("one", "two"))
    assert one.post(DELETION, {"username": "one"}).status_code == 204
    assert two.post(DELETION, {"username": "two"}).json()["code"] == "forbidden"


def test_downloading_and_deleting_in_a_browser(visit, make_game, zelda):
    economy(make_game, owner=zelda)
    page = visit(zelda, "/accounts/data/", PHONE)
    assert_accessible(page)
    with page.expect_download() as download:
        page.get_by_role("link", name="Download my data").click()
    assert json.loads(download.value.path().read_text())["games_created"][0]["slug"] == "ember"

    page.get_by_label("Your username").fill("zelda")
    page.get_by_label("Delete my games too").check()
    for password, news in (
        ("wrong", "That is not the password"),
        (PASSWORD, "Your account has been deleted"),
    ):
        page.get_by_label("Your password").fill(password)
        page.get_by_role("button", name="Delete my account").click()
        page.get_by_text(news).wait_for()
    assert not Game.objects.exists()
