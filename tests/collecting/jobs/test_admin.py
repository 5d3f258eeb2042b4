"""A large game's long changes in the admin go to the worker, and end as a small game's do."""

import io

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image
from playwright.sync_api import expect

from collecting.editing import bulk, editing
from collecting.gamefile.exporting import export_game
from collecting.jobs.pages import LARGE_GAME
from collecting.models import Game, Job
from tests.support.browsers import assert_accessible
from tests.support.card_files import zipped
from tests.support.games import cards

ADMIN = "/admin/games/ember/"
VALUES = {
    "rarity": "",
    "set": "Ïce",
    "kind": "token",
    "cost": "",
    "power": "3",
    "ability": "",
    "attributes": "a: 1.5",
}


@pytest.fixture
def finish(client, creator, game, work, monkeypatch):
    """finish(response): follows the progress page to where it leads. Here twelve cards are a large game."""
    monkeypatch.setattr("collecting.jobs.pages.LARGE_GAME", 11)
    client.force_login(creator)

    def follow(response):
        assert "Waiting for its turn" in client.get(response.url).text
        work()
        client.get(response.url)  # a second tab
        return client.get(response.url, follow=True)

    return follow


def edit(client, game, field="artist", value="Ida"):
    value = game.rarities.get(name="Rare").pk if field == "rarity" else value
    form = {"key": ["c1", "c2"], "bulk-field": field, f"bulk-{field}": value}
    return client.post(f"/admin/games/{game.slug}/cards/", form)


def test_a_bulk_edit_saves_what_it_would_in_the_request(client, game, make_game, finish, monkeypatch):
    twin = make_game(slug="twin")
    for field, value in VALUES.items():
        assert "Edited 2 cards." in finish(edit(client, game, field, value)).text
        with monkeypatch.context() as patch:
            patch.setattr("collecting.jobs.pages.LARGE_GAME", 99)
            assert edit(client, twin, field, value).url == "/admin/games/twin/cards/"
        assert export_game(game)["cards"] == export_game(twin)["cards"]


def test_the_progress_page_marks_where_its_job_began_in_the_side_bar(client, game, finish):
    page = client.get(edit(client, game).url).text
    assert f'href="{ADMIN}cards/" aria-current="page"' in page
    assert f'href="{ADMIN}" aria-current="page"' not in page


def test_variants_deletions_and_art(client, game, finish, monkeypatch):
    form = {"variant": "Foil", "finish": "foil", "price_factor": 1, "chance": "12.5"}
    response = client.post(f"{ADMIN}variants/", form)
    assert "still running" in client.get(edit(client, game).url).text
    assert finish(response).text.count("now has that variant") == 1
    assert game.cards.count() == 24

    assert "Deleted." in finish(client.post(f"{ADMIN}delete/card/", {"key": ["c3", "c4"]})).text
    assert "has no card “c3”" in finish(client.post(f"{ADMIN}delete/card/", {"key": ["c3", "c5"]})).text
    assert game.cards.filter(code__in=["c3", "c4", "c5"]).count() == 1

    monkeypatch.setattr("collecting.importing.wizard.LARGE_ZIP_BYTES", 1)
    Image.new("RGB", (20, 20)).save(picture := io.BytesIO(), "PNG")
    upload = SimpleUploadedFile("a", zipped({"c1.png": picture.getvalue(), "<b>.png": picture.getvalue()}))
    assert (
        "&lt;b&gt;.png: " in finish(client.post(f"{ADMIN}import/art/", {"file": upload, "confirm": 1})).text
    )
    assert game.cards.get(code="c1").art


def test_an_undo_is_previewed_and_needs_its_ticks_and_the_same_game(client, game, finish):
    finish(client.post(f"{ADMIN}variants/", {"variant": "Foil", "finish": "foil", "price_factor": 1}))
    url = f"{ADMIN}changes/{game.changes.latest('id').pk}/"
    assert client.get(f"{url}?undo").url == client.get(f"{url}?undo&job=nonsense").url
    preview = finish(client.get(f"{url}?undo")).context["preview"]
    assert (len(preview.diff.lines), game.cards.count()) == (12, 24)

    consent = {"revision": preview.revision, "accept": list(preview.diff.destructive)}
    for wrong, words in (({"accept": []}, "Tick the box"), ({"revision": "0" * 32}, "has changed since")):
        refused = finish(client.post(url, consent | wrong))
        assert words in refused.text and game.cards.count() == 24
        Job.objects.filter(answer_status=None).delete()  # the new preview
    assert "Undone: Made “Foil” variants" in finish(client.post(url, consent)).text
    assert game.cards.count() == 12


@pytest.mark.slow
def test_a_browser_follows_an_undo_through_a_reload(visit, creator, make_game):
    game = make_game(cards=cards(commons=LARGE_GAME))
    with editing(game, creator) as running:
        bulk.change_cards(running, ["c1", "c2"], {"artist": "Ida"})
    page = visit(creator, f"{ADMIN}changes/{game.changes.latest('id').pk}/")
    page.get_by_role("link", name="Preview the undo").click()
    page.get_by_role("button", name="Undo").click(timeout=60_000)
    expect(page.get_by_text("You can leave this page")).to_be_visible()
    assert_accessible(page)
    page.reload()
    expect(page.get_by_text("Undone: Edited together")).to_be_visible(timeout=60_000)
    assert not Game.objects.get().cards.filter(artist="Ida").exists()
