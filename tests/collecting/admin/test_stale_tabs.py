"""An editor that was left open saves only what was changed in it, and loses nothing in a conflict."""

import json

import pytest

from collecting.editing import editing
from collecting.models import Box, Card, Deck, Game, PackType, Rarity
from shop.granting import grant
from tests.support.admin import EMBER, fields_of, picture, signed_in, submit
from tests.support.games import RARITIES, api_client

COLLECTING = f"{EMBER}collecting/"
API = "/api/v1/games/ember/"
PACKS = [{"slug": slug, "name": slug.upper(), "cost": 10, "size": 3} for slug in "ab"]
PARTS = {
    "packs": PACKS,
    "boxes": [{"slug": "box", "name": "Box", "cost": 50, "pack": "a", "count": 6}],
    "decks": [{"code": "d", "name": "Deck", "cards": {"c1": 1}}],
}
# Each editor, the row that it edits, and a second field with a new value.
EDITORS = [
    ("cards/edit/c1/", Card, "artist", "Mo"),
    ("packs/edit/a/", PackType, "cost", 77),
    ("packs/edit/a/", PackType, "composition", {"size": 9}),
    ("packs/edit-box/box/", Box, "count", 9),
    ("decks/edit/d/", Deck, "cards", {"c2": 3}),
    ("settings/", Game, "deck_size", 30),
]


@pytest.fixture
def game(make_game):
    return make_game(**PARTS)


@pytest.fixture
def client(creator, game):
    return signed_in(creator)


def first(model):
    return model._base_manager.order_by("pk").first()


def elsewhere(game, row, **values):
    with editing(game, None) as edit:
        for name, value in values.items():
            setattr(row, name, value)
        edit.save(row)


@pytest.mark.parametrize(("path", "model", "field", "value"), EDITORS)
def test_edits_of_different_fields_both_hold_and_those_of_one_are_a_conflict(
    game, client, path, model, field, value
):
    path = EMBER + path
    shown, other = client.get(path), client.get(path)
    elsewhere(game, first(model), **{field: value})
    assert submit(client, path, {"name": "Mine"}, shown).status_code == 302
    assert (first(model).name, getattr(first(model), field)) == ("Mine", value)

    refused = submit(client, path, {"name": "Yours"}, other)
    assert "Another save made this “Mine”" in refused.text
    assert (fields_of(refused)["name"], first(model).name) == (["Yours"], "Mine")
    assert submit(client, path, shown=refused).status_code == 302
    assert (first(model).name, getattr(first(model), field)) == ("Yours", value)


def test_a_conflict_over_a_packs_contents_keeps_them_and_the_picture(game, client):
    path = f"{EMBER}packs/edit/a/"
    shown = client.get(path)
    elsewhere(game, first(PackType), composition={"size": 9}, slug="moved")
    refused = submit(client, path, {"composition": '{"size": "4"}', "art": picture()}, shown)
    assert "Another save changed its contents" in refused.text
    assert submit(client, path, shown=refused).status_code == 302
    pack = first(PackType)
    assert (pack.slug, pack.size, bool(pack.art)) == ("moved", 4, True)


@pytest.mark.parametrize(("path", "model"), list(dict(editor[:2] for editor in EDITORS[:-1]).items()))
def test_a_part_deleted_meanwhile_comes_back_only_when_saved_again(game, client, path, model):
    shown = client.get(EMBER + path)
    with editing(game, None) as edit:
        edit.delete(first(model))
    refused = submit(client, EMBER + path, {"name": "Mine"}, shown)
    assert "was deleted while you were editing" in refused.text
    assert not model.objects.filter(name="Mine")
    assert submit(client, EMBER + path, shown=refused).status_code == 302
    back = model.objects.get(name="Mine")
    assert (getattr(back, "code", None) or back.slug) == path.split("/")[-2]


def test_a_card_stays_in_the_rarity_that_took_it_meanwhile(game, client, creator):
    shown = client.get(path := f"{EMBER}cards/edit/r1/")
    api_client(creator).delete(f"{API}rarities/{game.rarities.get(name='Rare').pk}/?move_to=Common")
    assert submit(client, path, {"name": "Mine"}, shown).status_code == 302
    assert game.cards.get(name="Mine").rarity.name == "Common"


def test_a_stale_collecting_page_undoes_nothing(game, client, creator):
    shown, (a, b), api = client.get(COLLECTING), game.pack_types.all(), api_client(creator)
    api.patch(f"{API}packs/a/", {"cost": 99}, format="json")
    api.patch(API, {"starting_balance": 7}, format="json")
    api.put(f"{API}shop-order/", {"packs": ["b", "a"]}, format="json")
    api.delete(f"{API}boxes/box/")
    api.delete(f"{API}rarities/{game.rarities.get(name='Rare').pk}/?move_to=Common")
    typed = {"currency": "sparks", f"pack-{a.pk}-name": "Mine"}
    assert submit(client, COLLECTING, typed, shown).status_code == 302
    game.refresh_from_db()
    assert (game.currency, game.starting_balance, game.boxes.count()) == ("sparks", 7, 0)
    assert list(game.pack_types.values_list("name", "cost")) == [("B", 10), ("Mine", 99)]
    assert list(game.rarities.values_list("name", "percent")) == [("Common", 100_000_000)]

    refused = submit(client, COLLECTING, {f"pack-{a.pk}-cost": 5, f"pack-{b.pk}-cost": 6}, shown)
    assert "Mine, Cost: Another save made this “99”" in refused.text
    assert [fields_of(refused)[name] for name in (f"pack-{b.pk}-cost", "currency")] == [["6"], ["sparks"]]
    assert submit(client, COLLECTING, shown=refused).status_code == 302
    assert dict(game.pack_types.values_list("name", "cost")) == {"B": 6, "Mine": 5}


def test_two_saves_at_one_moment_both_hold(transactional_db, game, creator, race):
    clients, path = [signed_in(creator), signed_in(creator)], f"{EMBER}cards/edit/c1/"
    shown = clients[0].get(path)
    changes = zip(clients, ({"name": "Mine"}, {"artist": "Mo"}), strict=True)
    race([lambda each=each, typed=typed: submit(each, path, typed, shown) for each, typed in changes])
    assert (first(Card).name, first(Card).artist) == ("Mine", "Mo")


def test_a_new_card_with_a_deleted_ones_code_is_a_question(game, client, creator, ann):
    grant(game, ann, card="c1", quantity=1)
    api = api_client(creator)
    api.delete(f"{API}cards/c1/")
    card = {"code": "c1", "name": "Other", "rarity": "Rare"}
    assert api.post(f"{API}cards/", card, format="json").json()["code"] == "replaces_deleted"
    asked = submit(client, path := f"{EMBER}cards/new/", {"code": "c1", "name": "Other"})
    assert "belongs to “Common 1”" in asked.text and "1 player still holds it" in asked.text
    assert submit(client, path, shown=asked).status_code == 200
    assert (first(Card).name, first(Card).retired) == ("Common 1", True)
    assert submit(client, path, {"replace-deleted": "c1"}, asked).status_code == 302
    assert (first(Card).name, first(Card).retired) == ("Other", False)

    api.delete(f"{API}cards/c1/")
    third = card | {"name": "Third"}
    assert api.post(f"{API}cards/?replace_deleted=true", third, format="json").status_code == 201


def test_rarities_cannot_come_to_differ_only_in_case_but_a_game_that_has_two_still_saves(make_game, creator):
    game = make_game(rarities=[*RARITIES, {"name": "common", "percent": 0}])
    client, api, rare = signed_in(creator), api_client(creator), Rarity.objects.get(name="Rare")
    assert submit(client, COLLECTING, {f"rarity-{rare.pk}-refund": 3}).status_code == 302
    assert "only in their capitals" in submit(client, COLLECTING, {f"rarity-{rare.pk}-name": "COMMON"}).text
    assert api.post(f"{API}rarities/", {"name": "rare"}, format="json").status_code == 400
    assert api.patch(f"{API}rarities/{rare.pk}/", {"name": "RARE"}, format="json").status_code == 200
    assert [rarity.name for rarity in game.rarities.all()] == ["Common", "RARE", "common"]


def test_attributes_come_back_from_the_editor_and_rest_as_they_were(game, client, creator):
    odd = {"health": 3, "code": "007", "text": "3", "a: b": "x\ny", "tags": ["a", 1.5], "on": True, "no": ""}
    api, path = api_client(creator), f"{EMBER}cards/edit/c1/"
    assert api.patch(f"{API}cards/c1/", {"attributes": odd}, format="json").json()["attributes"] == odd
    [lines] = fields_of(client.get(path))["attributes"]
    assert submit(client, path, {"attributes": f"{lines}\r\nfaction: Grove: East"}).status_code == 302
    stored = odd | {"faction": "Grove: East"}
    assert json.dumps(first(Card).attributes, sort_keys=True) == json.dumps(stored, sort_keys=True)
    assert "as name: value" in submit(client, path, {"attributes": "health"}).text
    assert api.patch(f"{API}cards/c1/", {"attributes": {"a": {"b": 1}}}, format="json").status_code == 400


def test_an_empty_list_and_a_bad_colour_are_put_in_plain_words(client):
    assert "No purchases yet" in client.get("/admin/shop/purchase/?game=ember").text
    assert "Nothing matches" in client.get("/admin/shop/purchase/?game=ember&q=zed").text
    refused = submit(client, f"{EMBER}packs/edit/a/", {"colour": "blue"})
    assert "#rrggbb" in refused.text and "YAML" not in refused.text
