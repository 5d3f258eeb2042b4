import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from accounts.models import User
from tabletop.models import Table
from tests.support.games import cards
from tests.support.tables import AtTable


def test_a_player_opens_a_listed_table_and_a_visitor_finds_it(client, ann, game):
    assert "/accounts/login/" in client.post("/games/ember/tables/").url
    client.force_login(ann)
    assert client.post("/games/ember/tables/", {"name": "x" * 61}).status_code == 400
    page = client.post("/games/ember/tables/", {"name": "<b>Night</b>", "listed": "on"}).url
    for path in ("/tables/", "/games/ember/tables/"):
        html = Client().get(path).text
        assert page in html
        assert "&lt;b&gt;Night" in html
        assert Table.objects.get().invite not in html


def test_a_guest_sits_down_at_an_unpublished_game(client, creator, make_game):
    table = AtTable.hosted_by(creator, make_game(published=False))
    link = table.state["link"]
    assert client.get(table.page).status_code == 404
    assert "already has that name" in client.post(link, {"name": "Creator"}).text
    assert client.post(link, {"name": "Mira"}).url == table.page
    assert client.get(link).url == table.page
    html = client.get(table.page).text
    assert "Standard Pack" in html
    assert "/games/ember/packs/" not in html
    assert client.get("/games/ember/tables/").status_code == 404


def test_a_guests_browser_needs_its_csrf_token(client, ann, game):
    table = AtTable.hosted_by(ann, game)
    client.post(table.state["link"], {"name": "Mira"})
    strict = Client(enforce_csrf_checks=True)
    strict.cookies = client.cookies
    strict.get(table.page)
    request = {"path": f"{table.url}packs/", "data": {"pack": "standard"}, "content_type": "application/json"}
    assert strict.post(**request).status_code == 403
    assert (
        strict.post(**request, headers={"X-CSRFToken": strict.cookies["csrftoken"].value}).status_code == 201
    )


def test_only_site_staff_see_and_close_tables_in_the_admin(client, ann, game, creator):
    table = AtTable.hosted_by(ann, game)
    table.put_down()
    client.force_login(creator)
    assert client.get("/admin/tabletop/table/").status_code != 200
    client.force_login(User.objects.create_superuser("root"))
    assert "ann’s table" in client.get("/admin/tabletop/table/").text
    assert table.state["invite"] not in client.get(f"/admin/tabletop/table/{table.id}/change/").text
    client.post(f"/admin/tabletop/table/{table.id}/delete/", {"post": "yes"})
    assert not Table.objects.exists()


@pytest.mark.parametrize(("commons", "crowd"), [(96, 1), (4996, 4)])
def test_query_counts_do_not_grow(client, ann, bob, make_game, commons, crowd):
    game = make_game(cards=cards(commons))
    for _ in range(crowd):
        AtTable.hosted_by(bob, game, listed=True)
        table = AtTable.hosted_by(ann, game)
    for number in range(crowd):
        table.open(table.with_guest(f"Guest {number}").put_down())
    client.force_login(ann)
    counts = []
    for path in ("/tables/", "/games/ember/tables/", table.page, table.url, table.events):
        client.get(path)
        with CaptureQueriesContext(connection) as queries:
            assert client.get(path).status_code == 200
        counts.append(len(queries))
    assert counts == [5, 8, 8, 10, 13]
