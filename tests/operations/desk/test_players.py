import csv
import io

from django.db import connection
from django.test.utils import CaptureQueriesContext

from accounts.models import User
from collecting.ledger import wallet_of
from operations.account.deleting import delete_account
from operations.desk.player_tabs import TABS
from shop.granting import grant
from tests.support.admin import EMBER, signed_in
from tests.support.economy import economy, play
from tests.support.games import api_client

GAME = "/api/v1/games/ember/"


def test_players_are_searched_and_summed_up(make_game, creator, ann, bob):
    game = economy(make_game, currencies=[{"code": "dust", "name": "Dust"}])
    wallet, client = play(game, ann), api_client(game)
    wallet_of(make_game(slug="other"), bob)
    delete_account(wallet_of(game, User.objects.create_user("anna")).user)
    [found] = client.get(GAME + "players/?q=AN").json()["results"]
    assert found["balances"] == {"main": wallet.balance, "dust": 0}
    assert found["cards"] == sum(wallet.holdings.values_list("copies", flat=True))
    assert found["sealed"] == 5 and found["last_active_at"] > found["joined_at"]
    grant(game, ann, goods={"currency": {"dust": 2}})  # not her activity
    found["balances"]["dust"] = 2
    assert client.get(GAME + "players/Ann/").json() == found
    assert client.get(GAME + "players/?q=%25").json()["results"] == []
    assert [client.get(f"{GAME}players/{name}/").status_code for name in ("bob", "nobody")] == [404, 404]
    assert api_client(ann).get(GAME + "players/").status_code == 403

    page = f"{EMBER}players/{wallet.pk}/"
    shown = {tab: signed_in(creator).get(f"{page}?tab={tab}").text for tab in TABS}
    assert "Welcome" in shown["journal"] and "Card r2" in shown["collection"] and "1 × Box" in shown["sealed"]
    assert shown["openings"].count("Receipt") == 7 and "Pending" in shown["matches"]
    assert "Verified" in signed_in(creator).get(f"{page}openings/{wallet.openings.first().pk}/").text


def test_the_export_has_every_match_and_no_formula(game, creator, monkeypatch):
    monkeypatch.setattr("operations.desk.players.ROWS_AT_ONCE", 2)
    for name in ("@a1", "Zoë1", "-b1", "c2"):
        grant(game, User.objects.create(username=name), currency=7)
    page = signed_in(creator).get(EMBER + "players/export/?q=1").getvalue()
    assert api_client(creator).get(GAME + "player-export/?q=1", HTTP_ACCEPT="text/csv").getvalue() == page
    rows = csv.DictReader(io.StringIO(page.decode("utf-8-sig")))
    assert [(row["player"], row["balance_main"]) for row in rows] == [
        ("'@a1", "7"),
        ("Zoë1", "7"),
        ("'-b1", "7"),
    ]


def test_the_list_takes_no_query_for_each_player(game, creator):
    client, counts = signed_in(creator), []
    for size in (1, 1, 10):
        for _ in range(size):
            wallet_of(game, User.objects.create(username=f"p{User.objects.count()}"))
        with CaptureQueriesContext(connection) as queries:
            client.get(EMBER + "players/")
        counts.append(len(queries))
    assert counts[1] == counts[2]


def test_a_servers_players_are_found_by_a_display_name_that_they_share(game, creator):
    for name in ("k1", "k2"):
        wallet_of(
            game, User.objects.create(username=name, display_name="Ann", home_game=game, external_id=name)
        )
    found = api_client(creator).get(GAME + "players/?q=ann").json()["results"]
    assert [(row["player"], row["display_name"]) for row in found] == [("k1", "Ann"), ("k2", "Ann")]
    assert api_client(creator).put(GAME + "players/k2/suspension/", {"reason": "x"}).status_code == 200
    assert game.changes.latest("id").summary == "Suspended Ann (x)"
