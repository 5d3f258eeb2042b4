from django.test import Client
from django.urls import reverse
from django.views.defaults import server_error
from playwright.sync_api import expect

from collecting.models import Game
from tests.support.browsers import BOTH_WIDTHS, assert_accessible


def test_the_front_page_lists_published_games_and_your_own(client, make_game, creator):
    assert "No game is published yet" in client.get("/").text
    make_game()
    make_game(slug="draft", name="Secret Draft", published=False)
    assert "Ember" in client.get("/").text
    assert "Secret Draft" not in client.get("/").text
    assert client.get("/games/draft/").status_code == 404
    client.force_login(creator)
    assert "Secret Draft" in client.get("/").text
    assert "Unpublished" in client.get("/games/draft/").text


def test_the_front_page_does_not_query_for_each_game(client, make_game, django_assert_num_queries):
    for n in range(5):
        make_game(slug=f"game-{n}")
    client.get("/")
    with django_assert_num_queries(3):
        client.get("/")


def test_creating_a_game_needs_a_name_and_permission(client, ann, settings):
    assert client.get("/create/").url.startswith("/accounts/login/")
    client.force_login(ann)
    assert "This field is required" in client.post("/create/", {"name": "", "currency": "gold"}).text
    settings.OPEN_GAME_CREATION = False
    assert client.post("/create/", {"name": "Mine", "currency": "gold"}).status_code == 403
    assert "Create a game" not in client.get("/").text
    assert not Game.objects.exists()


@BOTH_WIDTHS
def test_a_visitor_signs_up_and_creates_a_game(visit, game, width):
    page = visit(None, "/", width, reduced_motion="reduce")
    assert_accessible(page)
    page.get_by_role("link", name="Ember").click()
    expect(page.get_by_role("heading", name="12 cards to collect")).to_be_visible()
    assert_accessible(page)

    page.get_by_role("link", name="Sign up").click()
    page.get_by_label("Username").fill("newcomer")
    for field in page.locator("[type=password]").all():
        field.fill("a long walk by the sea")
    assert_accessible(page)
    page.get_by_role("button", name="Sign Up").click()
    page.wait_for_url("/games/ember/")

    page.locator("summary", has_text="newcomer").click()
    page.get_by_role("link", name="Create a game").click()
    page.get_by_label("Name").fill("Tide & Time")
    assert_accessible(page)
    page.get_by_role("button", name="Create game").click()
    page.wait_for_url(reverse("game-admin", args=["tide-time"]))
    page.goto("/games/tide-time/")
    expect(page.get_by_role("link", name="Add cards")).to_be_visible()
    assert Game.objects.get(slug="tide-time").pack_types.get().slug == "standard"


def test_error_pages_explain_themselves(client, db, rf):
    assert "may not be published yet" in client.get("/games/nowhere/").text
    assert "The fault is on our side" in server_error(rf.get("/")).content.decode()
    assert "This form has expired" in Client(enforce_csrf_checks=True).post("/accounts/login/").text
