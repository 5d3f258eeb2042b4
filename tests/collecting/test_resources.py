import base64
import io
from decimal import Decimal

import pytest
from PIL import Image
from rest_framework.test import APIClient

from collecting.models import Card, Game
from guards.exact_json import loads
from tests.support.games import api_client, game_file

GAME = "/api/v1/games/ember/"


@pytest.fixture
def owner(game):
    return api_client(game.owner)


def test_a_new_game_starts_usable(ann):
    client = api_client(ann)
    made = client.post("/api/v1/games/", {"name": "Ember!"}).json()
    assert (made["slug"], made["currency"], made["published"]) == ("ember", "gold", False)
    assert made["rewards"] == {"win_vs_ai": 3, "win_vs_players": 5, "lose_vs_ai": 1, "lose_vs_players": 1}
    assert client.post("/api/v1/games/", {"name": "Ember"}).json()["slug"] == "ember-2"
    [pack] = client.get(f"{GAME}packs/").json()["results"]
    assert (pack["slug"], pack["name"], pack["cost"], pack["size"]) == ("standard", "Standard Pack", 10, 5)
    assert not pack["on_sale"]
    assert client.post(f"{GAME}cards/", {"code": "007", "name": "No", "rarity": "Rare"}).status_code == 201
    client.post(f"{GAME}grants/", {"player": "ann", "currency": 10})
    [sealed] = client.post(f"{GAME}purchases/", {"pack": "standard"}).json()["sealed"]
    [opening] = client.post(f"{GAME}openings/", {"sealed": [sealed["id"]]}).json()["openings"]
    assert [card["code"] for card in opening["cards"]] == ["007"] * 5


def test_a_setting_closes_game_creation(ann, game, settings):
    settings.OPEN_GAME_CREATION = False
    assert api_client(ann).post("/api/v1/games/", {"name": "Mine"}).status_code == 403
    for user, slug, status in ((ann, "mine", 403), (game.owner, "ember", 200)):
        answer = api_client(user).post(
            "/api/v1/game-files/", game_file(slug=slug), content_type="application/yaml"
        )
        assert answer.status_code == status


def test_what_is_read_can_be_written_back(load_game, creator):
    client = api_client(creator)
    for slug in ("layouts", "rarity-rules", "tiers"):
        load_game(slug)
        base = f"/api/v1/games/{slug}/"
        before = client.get(f"{base}game-file/").content
        for parts, key in (("packs", "slug"), ("boxes", "slug"), ("decks", "code"), ("rarities", "id")):
            for part in loads(client.get(f"{base}{parts}/").content)["results"]:
                assert client.put(f"{base}{parts}/{part[key]}/", part).status_code == 200
        assert loads(client.get(f"{base}game-file/").content) == loads(before)


def test_an_invalid_pack_is_refused_with_its_name_cause_and_figure(owner):
    tiers = [{"name": "A", "percent": 95, "entries": [{"rarity": "Common"}]}]
    answer = owner.patch(f"{GAME}packs/standard/", {"tiers": tiers, "cost": 99})
    assert (answer.status_code, answer.json()["code"]) == (400, "invalid")
    assert "Standard Pack" in answer.json()["detail"] and "95%" in answer.json()["detail"]
    assert owner.get(f"{GAME}packs/standard/").json()["cost"] == 10


def test_a_misspelt_field_is_refused(owner):
    answer = owner.patch(f"{GAME}packs/standard/", {"teirs": []})
    assert answer.json()["fields"] == {"teirs": ["Unknown field. Did you mean “tiers”?"]}


def test_weights_keep_every_digit(owner):
    weight = Decimal("9999999999999.999999")
    tiers = [{"name": "A", "percent": 100, "entries": [{"card": "c1", "weight": weight}, {"card": "c2"}]}]
    assert owner.patch(f"{GAME}packs/standard/", {"tiers": tiers}).status_code == 200
    assert loads(owner.get(f"{GAME}packs/standard/").content)["tiers"] == tiers


def test_rarities_are_replaced_together(owner, game):
    common, rare = (rarity.pk for rarity in game.rarities.all())
    thirds = [
        {"id": rare, "name": "Common", "percent": Decimal("33.33")},
        {"name": "Epic", "percent": Decimal("33.33")},
        {"id": common, "name": "Rare", "percent": Decimal("33.339999")},
    ]
    assert "99.999999" in owner.put(f"{GAME}rarities/", {"rarities": thirds}).json()["detail"]
    thirds[2]["percent"] = Decimal("33.34")
    assert owner.put(f"{GAME}rarities/", {"rarities": thirds}).status_code == 200
    assert [r["name"] for r in owner.get(f"{GAME}rarities/").json()["results"]] == ["Common", "Epic", "Rare"]
    assert owner.get(f"{GAME}cards/c1/").json()["rarity"] == "Rare"

    only = {"rarities": [{"name": "Epic", "percent": 100}]}
    assert "move_to" in owner.put(f"{GAME}rarities/", only).json()["fields"]
    assert owner.put(f"{GAME}rarities/", only | {"move_to": "Epic"}).status_code == 200
    assert len(owner.get(f"{GAME}cards/?rarity=Epic").json()["results"]) == 12


def test_deleting_a_rarity_hands_on_its_cards_and_chance(owner, game):
    rare = game.rarities.get(name="Rare")
    assert owner.delete(f"{GAME}rarities/{rare.pk}/").status_code == 400
    assert owner.delete(f"{GAME}rarities/{rare.pk}/?move_to=Common").status_code == 204
    assert [(r.name, r.percent, r.cards.count()) for r in game.rarities.all()] == [
        ("Common", 100_000_000, 12)
    ]


def test_a_card_cannot_take_another_games_rarity(owner, make_game):
    make_game(slug="other", rarities=[{"name": "Foreign", "percent": 100}], cards=[])
    assert "rarity" in owner.patch(f"{GAME}cards/c1/", {"rarity": "Foreign"}).json()["fields"]


def test_art_is_uploaded_served_and_removed(owner):
    Image.new("RGBA", (3000, 30), "red").save(png := io.BytesIO(), "PNG")
    uri = f"data:image/png;base64,{base64.b64encode(png.getvalue()).decode()}"
    url = owner.patch(f"{GAME}cards/c1/", {"art": uri}).json()["art"]
    served = Image.open(io.BytesIO(APIClient().get(url).getvalue()))
    assert (served.format, served.size) == ("WEBP", (1200, 12))
    assert owner.patch(f"{GAME}cards/c1/", {"art": url}).json()["art"] == url
    assert "art" in owner.patch(f"{GAME}cards/c1/", {"art": "https://example.com/a.png"}).json()["fields"]
    assert owner.patch(f"{GAME}cards/c1/", {"art": None}).json()["art"] is None


def test_lists_are_paged_in_the_creators_order(owner):
    for slug in ("b", "a"):
        owner.post(f"{GAME}packs/", {"slug": slug, "name": slug, "size": 1})
    assert owner.put(f"{GAME}shop-order/", {"packs": ["a", "standard"]}).status_code == 400
    owner.put(f"{GAME}shop-order/", {"packs": ["a", "standard", "b"]})
    slugs, url = [], f"{GAME}packs/?limit=2"
    while url:
        page = owner.get(url).json()
        slugs.append([pack["slug"] for pack in page["results"]])
        url = page["next"]
    assert slugs == [["a", "standard"], ["b"]]
    assert owner.get(f"{GAME}packs/?cursor=cD14").status_code == 400


def test_only_the_owner_writes_and_an_unpublished_game_is_absent(owner, game, ann):
    player, server = api_client(ann), api_client(game)
    callers = (APIClient(), player, server)
    assert [client.delete(f"{GAME}cards/c1/").status_code for client in callers] == [401, 403, 403]
    assert [client.get(f"{GAME}cards/c1/").status_code for client in callers] == [200, 200, 200]
    owner.patch(GAME, {"published": False})
    assert [client.get(f"{GAME}cards/c1/").status_code for client in callers] == [404, 404, 200]
    assert player.get("/api/v1/games/").json()["results"] == []
    assert Card.objects.filter(code="c1").exists()


def test_deleting_a_game_frees_its_slug(owner, ann):
    owner.post(f"{GAME}grants/", {"player": "ann", "currency": 5})
    assert owner.delete(GAME).status_code == 204
    assert owner.get(GAME).status_code == 404
    assert api_client(ann).post("/api/v1/games/", {"name": "Ember"}).json()["slug"] == "ember"
    assert api_client(ann).get(f"{GAME}wallet/").json()["balance"] == 0
    assert Game.with_retired.count() == 2


def test_a_server_key_is_shown_once_and_can_be_revoked(owner, ann):
    made = owner.post(f"{GAME}server-keys/", {"name": "eu"}, HTTP_IDEMPOTENCY_KEY="k").json()
    assert owner.post(f"{GAME}server-keys/", {"name": "eu"}, HTTP_IDEMPOTENCY_KEY="k").json() == made | {
        "key": None
    }
    server = APIClient(headers={"Authorization": f"Bearer {made['key']}"})
    gift = {"player": "ann", "currency": 5}
    assert server.post(f"{GAME}grants/", gift).status_code == 201
    owner.delete(f"{GAME}server-keys/{made['id']}/")
    assert server.post(f"{GAME}grants/", gift).status_code == 401


def test_the_log_says_who_changed_what(owner):
    owner.patch(f"{GAME}packs/standard/", {"cost": 12})
    latest = owner.get(f"{GAME}changes/").json()["results"][0]
    assert (latest["by"], latest["fields"]) == ("creator", {"cost": ["10", "12"]})
    assert "Standard Pack" in latest["summary"]


def test_a_code_may_hold_a_slash_and_text_may_be_null(owner, game, client):
    card = {"code": "4/102", "name": "Drake", "rarity": "Rare", "style": None}
    assert owner.post(f"{GAME}cards/", card).json()["style"] == ""
    for path in ("cards/4/102/", "cards/4%2F102/", "binder/4/102/"):
        assert owner.get(GAME + path).json()["name"] == "Drake"
    client.force_login(game.owner)
    for page in (
        "/games/ember/collection/",
        "/games/ember/collection/cards/4/102/",
        "/admin/games/ember/cards/",
    ):
        assert "Drake" in client.get(page).text


def test_publishing_does_not_show_a_pack_that_was_deleted_before(make_game):
    make_game(published=False, packs=[{"slug": "secret", "name": "Secret", "size": 1}])
    make_game(published=False)
    make_game()
    assert APIClient().get(f"{GAME}packs/secret/odds/").status_code == 404
