"""The editors of cards, packs, boxes, decks and the game itself."""

import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test.utils import CaptureQueriesContext

from collecting.gamefile.exporting import export_game
from collecting.models import Game, Rarity, ServerKey
from tests.support.admin import EMBER, fields_of, picture, signed_in, submit
from tests.support.games import cards

QUERIES = {
    "": 7,
    "collecting/": 6,
    "cards/": 5,
    "cards/edit/c1/": 9,
    "packs/": 5,
    "packs/edit/standard/": 4,
    "decks/": 4,
    "catalog/": 6,
}


@pytest.fixture
def client(creator):
    return signed_in(creator)


def tiers(*percents):
    entries = [{"rarity": "Common"}]
    return json.dumps(
        {"tiers": [{"name": f"T{n}", "percent": p, "entries": entries} for n, p in enumerate(percents)]}
    )


def test_a_new_card_gets_a_code_its_art_and_an_ability(game, client):
    for _ in range(2):
        submit(client, f"{EMBER}cards/new/", {"name": "Ash Sprite", "art": picture(), "ability": "grow"})
    card = game.cards.get(code="ash-sprite-2")
    assert (card.ability, bool(card.art)) == ("grow", True)

    submit(client, f"{EMBER}cards/edit/{card.code}/", {"name": "Ember Sprite", "code": "other"})
    card.refresh_from_db()
    assert (card.name, card.code, bool(card.art)) == ("Ember Sprite", "ash-sprite-2", True)
    submit(client, f"{EMBER}cards/edit/{card.code}/", {"art-clear": "on"})
    assert not game.cards.get(pk=card.pk).art
    assert "<del>Ash Sprite</del> → <ins>Ember Sprite</ins>" in client.get(f"{EMBER}changes/").text


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ({"code": "c1"}, "is taken by another card"),
        ({"art": SimpleUploadedFile("a.png", b"<svg/>")}, "not a whole PNG"),
        ({"drawing": "no such thing"}, "does not name a subject"),
    ],
)
def test_a_refused_card_keeps_what_was_typed(game, client, typed, cause):
    refused = submit(client, f"{EMBER}cards/new/", {"name": "New", "text": "Long words", **typed})
    assert cause in refused.text
    assert (fields_of(refused)["text"], game.cards.count()) == (["Long words"], 12)


def test_a_card_cannot_be_saved_while_the_total_is_off(game, client):
    Rarity.objects.filter(name="Rare").update(percent=0)
    assert "must total exactly 100" in submit(client, f"{EMBER}cards/edit/c1/", {"name": "New"}).text


def test_a_bulk_edit_changes_one_field_of_the_chosen_cards_or_of_all_that_match(game, client):
    typed = {"bulk-field": "set", "bulk-set": "Core", "bulk-artist": "Not this"}
    submit(client, f"{EMBER}cards/", typed | {"key": ["c1", "c2"]})
    submit(client, f"{EMBER}cards/?rarity=Rare", typed | {"all": "on"})
    assert [card.code for card in game.cards.filter(set="Core", artist="")] == [
        "c1",
        "c2",
        "r1",
        "r2",
        "r3",
        "r4",
    ]
    assert "Choose from 1 to" in submit(client, f"{EMBER}cards/", typed).text


def test_an_invalid_pack_is_refused_by_name_and_comes_back_as_typed(game, client):
    typed = {"name": "Booster", "composition": tiers("80", "15"), "art": picture()}
    refused = submit(client, f"{EMBER}packs/new/", typed)
    assert "Booster" in refused.context["form"].non_field_errors()[0]
    assert "total 95%" in refused.text
    assert fields_of(refused)["composition"] == [typed["composition"]]
    submit(client, f"{EMBER}packs/new/", {"composition": tiers("87.5", "12.5")}, shown=refused)
    pack = game.pack_types.get(slug="booster")
    assert (pack.on_sale, bool(pack.art)) == (True, True)


@pytest.mark.parametrize("composition", ["{", "[]", '{"size": "many"}', '{"tiers": [{"name": "\\u0000"}]}'])
def test_an_unreadable_composition_is_refused(game, client, composition):
    assert (
        "Nothing was saved"
        in submit(client, f"{EMBER}packs/edit/standard/", {"composition": composition}).text
    )


def test_a_pool_of_two_thousand_cards_saves(make_game, client):
    game = make_game(cards=cards(2100, 0))
    pool = {"pool": {"cards": [f"c{n}" for n in range(1, 2001)]}}
    submit(client, f"{EMBER}packs/edit/standard/", {"composition": json.dumps(pool)})
    assert len(game.pack_types.get().recipe.codes) == 2000
    assert "Restricted: 2000 cards" in client.get(f"{EMBER}collecting/").text


def test_a_pack_is_duplicated_and_boxed_and_a_deck_is_made(game, client):
    submit(client, f"{EMBER}packs/edit/standard/", {"art": picture()})
    assert client.post(f"{EMBER}packs/duplicate/standard/").url == f"{EMBER}packs/edit/standard-pack-copy/"
    original, copy = game.pack_types.all()
    assert (copy.recipe_digest, copy.art) == (original.recipe_digest, original.art)
    submit(client, f"{EMBER}packs/new-box/", {"name": "Big Box", "pack": copy.pk, "cost": 50})
    assert game.boxes.get(slug="big-box", pack=copy).on_sale
    assert "no card “x”" in submit(client, f"{EMBER}decks/new/", {"name": "Rares", "cards": '{"x": 1}'}).text
    submit(client, f"{EMBER}decks/new/", {"name": "Rares", "cards": '{"r1": 3}'})
    assert game.decks.get(code="rares").cards == {"r1": 3}


def test_settings_publishing_and_deleting(make_game, client, bob):
    game = make_game(published=False)
    make_game(bob, slug="taken")
    for slug in ("taken", "not a slug"):
        assert "Nothing was saved" in submit(client, f"{EMBER}settings/", {"slug": slug}).text
    client.post(f"{EMBER}publish/", {"published": "1"})
    assert submit(client, f"{EMBER}settings/", {"slug": "ash"}).url == "/admin/games/ash/settings/"
    assert signed_in(bob).get("/games/ash/").status_code == 200
    assert "nothing was deleted" in client.post("/admin/games/ash/settings/delete/", {"slug": "x"}).text
    client.post("/admin/games/ash/settings/delete/", {"slug": "ash"})
    assert not Game.objects.filter(pk=game.pk).exists()


def test_a_downloaded_game_file_replaces_a_game_only_when_asked(game, client):
    before, file = export_game(game), client.get(f"{EMBER}settings/game-file/").content
    submit(client, f"{EMBER}cards/edit/c1/", {"name": "Changed"})

    def upload(data, **more):
        return client.post("/admin/upload/", {"file": SimpleUploadedFile("game.yaml", data), **more})

    assert "not a game file" in upload(b"- 1").text
    assert "Tick the box" in upload(file).text
    assert game.cards.get(code="c1").name == "Changed"
    assert upload(file, replace="on").url == EMBER
    assert export_game(Game.objects.get()) == before


def test_a_server_key_is_shown_once_and_revoked(game, client):
    secret = client.post(f"{EMBER}keys/", {"name": "Match server"}).context["secret"]
    key = game.server_keys.get(digest=ServerKey.digest_of(secret))
    assert secret not in client.get(f"{EMBER}keys/").text
    client.post(f"{EMBER}keys/{key.pk}/revoke/")
    assert not game.server_keys.exists()


@pytest.mark.parametrize("count", [100, 5000])
def test_queries_do_not_grow_with_the_cards(make_game, client, count):
    make_game(cards=cards(count - 4))
    client.get(EMBER)
    counted = {}
    for path in QUERIES:
        with CaptureQueriesContext(connection) as queries:
            assert client.get(EMBER + path).status_code == 200
        counted[path] = len(queries)
    assert counted == QUERIES
