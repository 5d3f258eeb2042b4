"""The inbox, a player's stream and the admin's pages, on the real server and worker."""

import httpx
from playwright.sync_api import expect

from collecting.webhooks.models import Webhook
from shop.granting import grant
from tests.support.browsers import PHONE, assert_accessible, assert_fits
from tests.support.games import api_client
from tests.support.loopback import loopback_server


def test_a_gift_and_an_announcement_arrive_live_and_are_read_in_every_tab(visit, game, creator, ann):
    shop = visit(ann, "/games/ember/packs/", PHONE)
    count = shop.locator("[data-unread]")
    expect(count).to_have_text("0")
    expect(count).to_be_hidden()
    grant(game, ann, goods={"currency": {"main": 50}, "cards": {"r1": 1}}, reason="For <b>the outage</b>")
    expect(count).to_have_text("1")

    admin = visit(creator, "/admin/games/ember/announcements/")
    admin.get_by_label("Title").fill("Tides is out")
    admin.get_by_role("button", name="Announce").click()
    expect(count).to_have_text("2")
    assert_accessible(admin)
    assert_fits(shop)

    inbox = visit(ann, "/games/ember/inbox/", PHONE)
    expect(inbox.get_by_text("For <b>the outage</b>")).to_be_visible()
    expect(count).to_be_hidden()
    grant(game, ann, currency=7, reason="And more")
    expect(inbox.locator(".is-unread")).to_have_count(3)
    expect(inbox.locator("[data-balance=main]")).to_have_text("57")
    assert_accessible(inbox)
    assert_fits(inbox)


def test_the_worker_pushes_an_event_down_its_players_stream(site, game, ann):
    headers = {"Authorization": f"Bearer {api_client(ann).secret}"}
    url = f"{site.url}/api/v1/games/ember/events/stream/"
    with httpx.stream("GET", url, headers=headers, timeout=30, trust_env=False) as stream:
        grant(game, ann, currency=7)
        lines = stream.iter_lines()
        assert "event: grant.made" in lines
        assert '"changes":{"currency":{"main":7}}' in next(lines)


def test_the_owner_sees_why_a_test_failed_and_resends_it(visit, game, creator):
    """The shared site allows no private address, which is what its worker must then say."""
    with loopback_server() as receiver:
        page = visit(creator, "/admin/games/ember/webhooks/", PHONE)
        page.get_by_label("Address").fill(receiver.url)
        page.get_by_role("button", name="Add a webhook").click()
        expect(page.get_by_text("is not a public address")).to_be_visible()

        Webhook.objects.create(game=game, url=receiver.url, secret="whsec_c2VjcmV0", after=0)
        page.goto("/admin/games/ember/webhooks/")
        page.get_by_role("link", name="127.0.0.1").click()
        page.get_by_role("button", name="Send a test").click()
        page.locator(".delivery[data-status=failed] summary").click()
        expect(page.get_by_text("is not a public address")).to_be_visible()
        assert_accessible(page)
        assert_fits(page)
        page.get_by_role("button", name="Resend", exact=True).click()
        expect(page.locator(".delivery")).to_contain_text("2 attempts")
        assert receiver.received == []
