"""No creator sees or changes another's game."""

import pytest
from django.contrib.auth.models import Permission
from django.urls import reverse

from collecting.admin import urls
from collecting.editing.server_keys import issue_server_key
from collecting.gamefile.exporting import export_game
from shop.buying import buy
from shop.granting import grant
from tests.support.admin import EMBER, signed_in, submit
from tests.support.games import api_client

PARTS = {
    "currencies": [{"code": "dust", "name": "Dust"}],
    "decks": [{"code": "c1", "name": "Deck", "cards": {"c1": 1}}],
    "boxes": [{"slug": "standard", "name": "Box", "cost": 50, "pack": "standard", "count": 6}],
}
SECRET = {
    "rarities": [{"name": "Secret rarity", "percent": 100}],
    "cards": [{"code": "s1", "name": "Secret card", "rarity": "Secret rarity"}],
    "packs": [{"slug": "hidden", "name": "Secret pack", "cost": 1}],
    "starting_balance": 5,
}


def every_page(game):
    key = issue_server_key(game, game.owner, "server")[0]
    known = {"code": "c1", "slug": "standard", "kind": "card", "currency": "dust", "pk": key.pk}
    for route in urls.editors:
        values = {name: known[name] for name in route.pattern.converters}
        yield reverse(f"game-admin:{route.name}", kwargs={"game": game.slug, **values}) + "?key=c1"
    yield from (EMBER, reverse("admin:shop_grant_give", args=[game.slug]))


@pytest.fixture
def rival(make_game, bob):
    return make_game(bob, slug="rival", name="Secret game", **SECRET)


def test_every_page_is_absent_for_another_creator_and_asks_a_visitor_to_sign_in(make_game, bob, client):
    game, stranger = make_game(**PARTS), signed_in(bob)
    before = export_game(game)
    for path in every_page(game):
        assert stranger.get(path).status_code == 404, path
        assert stranger.post(path, {"key": "c1", "slug": "ember"}).status_code == 404, path
        assert client.get(path, follow=True).resolver_match.url_name == "account_login"
    game.refresh_from_db()
    assert export_game(game) == before


def test_no_page_mentions_another_creators_game(make_game, creator, rival, bob):
    grant(rival, bob, currency=1, reason="Secret reason")
    buy(rival, bob, pack="hidden", quantity=1)
    client = signed_in(creator)
    lists = [
        f"/admin/shop/{model}/{query}" for model in ("grant", "purchase") for query in ("", "?game=rival")
    ]
    for path in ["/admin/", *lists, *every_page(make_game(**PARTS))]:
        response = client.get(path)
        assert response.status_code in (200, 405), path
        assert "Secret" not in response.text, path
    assert "Secret pack" in signed_in(bob).get("/admin/shop/purchase/?game=rival").text


def test_a_posted_id_from_another_game_is_refused(game, creator, rival):
    client, rarity, pack = signed_in(creator), rival.rarities.get(), rival.pack_types.get()
    before = export_game(rival)
    for path, changes in {
        "cards/new/": {"name": "New", "rarity": rarity.pk},
        "packs/new-box/": {"name": "New", "pack": pack.pk},
        "cards/": {"key": "c1", "bulk-field": "rarity", "bulk-rarity": rarity.pk},
    }.items():
        assert "Select a valid choice" in submit(client, EMBER + path, changes).text
    rows = {
        "pack": pack.pk,
        f"pack-{pack.pk}-name": "Mine",
        "rarity": rarity.pk,
        f"rarity-{rarity.pk}-deleted": "True",
    }
    assert "Secret" not in submit(client, f"{EMBER}collecting/", rows).text
    key = issue_server_key(rival, rival.owner, "theirs")[0]
    assert client.post(f"{EMBER}keys/{key.pk}/revoke/").status_code == 404
    assert export_game(rival) == before


def test_staff_pages_stay_staff_only_whatever_permissions_an_account_has(creator):
    creator.user_permissions.set(Permission.objects.all())
    client = signed_in(creator)
    for path in (
        "accounts/user/",
        f"accounts/user/{creator.pk}/history/",
        "autocomplete/",
        "search/?s=a",
        "r/1/1/",
    ):
        assert client.get(f"/admin/{path}").status_code == 403, path


def test_a_superuser_enters_every_game(game, ann):
    ann.is_superuser = True
    ann.save()
    assert "Ember" in signed_in(ann).get("/admin/").text
    assert signed_in(ann).get(EMBER).status_code == 200


@pytest.mark.parametrize(
    "route", ["card-edits", "pack-drafts", "packs/standard/copies", "deletions", "restorations"]
)
def test_the_editors_rest_routes_are_the_creators_alone(game, ann, route):
    for caller in (ann, game):
        assert api_client(caller).post(f"/api/v1/games/ember/{route}/", {}).status_code == 403
