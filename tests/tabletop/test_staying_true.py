"""An open table follows what happens elsewhere: sign-ins, deletions, second clicks and late arrivals."""

from datetime import timedelta

from django.utils import timezone
from playwright.sync_api import expect

from collecting.editing import editing
from tabletop.models import Piece, Seat, Table
from tests.support.browsers import PHONE, assert_fits
from tests.support.tables import AtTable
from tests.tabletop.test_browser import STILL, cards_on, sit_down

TABLES = "/games/ember/tables/"
PACKS = [{"slug": slug, "name": f"{slug} Pack".title(), "cost": 1, "size": 5} for slug in ("standard", "old")]


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def test_the_hosts_controls_act_once_and_do_what_they_say(visit, make_game, creator, ann, bob):
    game = make_game(packs=PACKS)
    host = visit(ann, TABLES, **STILL)
    host.get_by_label("List it in the public lobby").check()
    button(host, "Open a table").dblclick()
    expect(host.locator("#table")).to_have_attribute("data-status", "live")
    table = Table.objects.get()
    host.get_by_role("button", name="Standard Pack").dblclick(delay=150)
    expect(host.locator(".piece--pack")).to_have_count(1)
    with editing(game, creator) as edit:
        edit.delete(game.pack_types.get(slug="old"))
    expect(host.locator("#shelf button")).to_have_count(1)
    assert Piece.objects.count() == 1

    host.locator(".piece--pack").press("o")
    cards_on(host)
    player = visit(bob, TABLES, PHONE, **STILL)
    player.get_by_role("link", name="Join").tap()
    Piece.objects.filter(kind="card").update(dealt_at=timezone.now() - timedelta(seconds=2))
    button(player, "Sit down").tap()
    expect(player.locator(".is-glowing")).to_have_count(5)
    player.locator(".piece--pack").press("Enter")
    player.get_by_role("menuitem", name="Pack Odds").tap()
    expect(player.locator("#pack-odds")).to_contain_text("80%")
    odds = player.locator("#pack-odds").bounding_box()
    assert odds["x"] + odds["width"] <= PHONE
    assert_fits(player)

    button(host, "Invite and manage").click()
    button(host, "Remove bob").press("Enter")
    expect(player.get_by_text("The host has removed you")).to_be_visible()
    expect(button(host, "Copy link")).to_be_focused()
    player.get_by_role("link", name="Find another table").tap()
    expect(player.get_by_text("Nobody else has listed a table")).to_be_visible()

    button(host, "Replace link").click()
    expect(host.locator("#toasts")).to_contain_text("has left the lobby")
    expect(host.get_by_label("List it in the public lobby")).not_to_be_checked()
    assert player.request.get(table.link).status == 404
    assert player.request.get(Table.objects.get().link).status == 200


def test_a_guest_finds_the_way_back_signs_in_and_signs_out(visit, game, ann, bob):
    bob.set_password("horse-battery")
    bob.save()
    table = AtTable.hosted_by(ann, game)
    page = sit_down(visit(None, table.state["link"], **STILL), "Mira")
    page.get_by_role("link", name="Tables").click()
    page.get_by_role("link", name="Return").click()
    page.get_by_role("link", name="Sign in").click()
    page.locator("[name=login]").fill("bob")
    page.locator("[name=password]").fill("horse-battery")
    page.keyboard.press("Enter")
    expect(page.locator("#seats .seat__name")).to_have_text(["ann", "bob"])

    # Signed out by a bare request, so that only the server can tell this tab.
    other_device = visit(bob, table.page, **STILL)
    expect(other_device.locator("#table")).to_have_attribute("data-status", "live")
    token = page.locator("meta[name=csrf-token]").get_attribute("content")
    page.request.post("/accounts/logout/", form={"csrfmiddlewaretoken": token})
    expect(page.get_by_role("link", name="Sign in again")).to_be_visible()
    table.put_down()
    expect(other_device.locator(".piece--pack")).to_have_count(1)
    expect(page.locator("#table")).to_have_attribute("data-status", "signed-out")
    assert page.locator(".piece--pack").count() == 0
    page.errors[:] = [error for error in page.errors if "401" not in error]


def test_signing_in_keeps_one_seat_and_undoes_no_removal(client, game, ann, bob):
    shared, barred = (AtTable.hosted_by(ann, game, listed=True) for _ in range(2))
    shared.seen_by(bob).post("seats/")
    for table in (shared, barred):
        client.post(table.page, {"name": "Mira"})
    barred.delete(f"seats/{Seat.objects.get(table=barred.id, name='Mira').pk}/")
    assert barred.page not in client.get(TABLES).text
    client.force_login(bob)
    assert [seat["name"] for seat in shared.get().json()["seats"]] == ["ann", "bob"]
    assert client.get(barred.page).status_code == 404
    for route in ("/api/v1/tables/", f"/api/v1{TABLES}"):
        assert [table["id"] for table in client.get(route).json()["results"]] == [shared.id]
