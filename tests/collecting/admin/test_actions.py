"""Bulk edits, drafts, deleting and restoring, by REST and through the pages."""

import pytest

from collecting.gamefile.exporting import export_game
from collecting.models import Game
from shop.granting import grant
from tests.support.admin import EMBER, signed_in, submit
from tests.support.games import api_client

API = "/api/v1/games/ember/"
HITS = {"name": "Hit", "percent": 100, "entries": [{"card": "r1"}, {"deck": "rares"}]}


@pytest.fixture
def game(make_game, ann):
    game = make_game(
        decks=[{"code": "rares", "name": "Rares", "cards": {"r1": 1, "r2": 1}}],
        packs=[
            {"slug": "standard", "name": "Standard", "cost": 1},
            {"slug": "hits", "name": "Hits", "cost": 1, "tiers": [HITS]},
            {"slug": "commons", "name": "Commons", "cost": 1, "fixed": {"Common": 5}},
        ],
        boxes=[{"slug": "box", "name": "Hit Box", "cost": 5, "pack": "hits", "count": 6}],
    )
    grant(game, ann, card="r1", quantity=3)
    grant(game, ann, pack="hits", quantity=2)
    return game


@pytest.fixture
def api(game, creator):
    return api_client(creator)


def test_a_dry_run_names_the_packs_and_players_and_changes_nothing(game, api):
    before = export_game(game), game.changes.count(), Game.objects.get().revision
    effects = api.post(f"{API}deletions/", {"kind": "card", "keys": ["r1"], "dry_run": True}).json()
    touched = [(pack["slug"], bool(pack["problem"]), pack["sealed"]) for pack in effects.pop("packs")]
    assert touched == [("standard", False, 0), ("hits", True, 2)]
    assert effects == {
        "boxes": [],
        "decks": ["Rares"],
        "players": 1,
        "player_names": ["ann"],
        "held": 3,
        "player_decks": 0,
    }
    assert (export_game(game), game.changes.count(), Game.objects.get().revision) == before


@pytest.mark.parametrize(
    ("kind", "key", "warnings"),
    [
        ("card", "r1", ["<strong>Hits</strong> cannot be bought", "1 player holds 3", "ann."]),
        ("deck", "rares", ["<strong>Hits</strong> cannot be bought", "Players hold 2 unopened"]),
        ("pack", "hits", ["deleted with it: Hit Box", "1 player holds 2"]),
        ("box", "box", ["No player loses anything"]),
    ],
)
def test_the_confirmation_says_what_a_deletion_touches(game, creator, kind, key, warnings):
    client, path = signed_in(creator), f"{EMBER}delete/{kind}/?key={key}"
    asked = client.get(path)
    assert [warning for warning in warnings if warning not in asked.text] == []
    assert submit(client, path, shown=asked).status_code == 302
    assert client.get(path).status_code in (400, 404)


def test_restoring_brings_back_the_same_game(game, api, creator):
    before = export_game(game)
    api.post(f"{API}deletions/", {"kind": "card", "keys": ["r1", "c1"]})
    api.post(f"{API}deletions/", {"kind": "pack", "keys": ["hits"]})
    assert {part["key"] for part in api.get(f"{API}deleted/cards/").json()["results"]} == {"r1", "c1"}
    assert api.post(f"{API}restorations/", {"kind": "box", "key": "box"}).status_code == 200
    assert game.pack_types.get(slug="hits").problem
    for code in ("r1", "c1"):
        assert "Restored" in signed_in(creator).post(f"{EMBER}deleted/", {"card": code}, follow=True).text
    assert export_game(game) == before
    assert game.pack_types.get(slug="hits").on_sale
    assert api.post(f"{API}restorations/", {"kind": "card", "key": "r1"}).status_code == 404


def test_a_bulk_edit_is_all_or_nothing(game, api):
    def edit(codes, **values):
        return api.post(f"{API}card-edits/", {"cards": codes, "values": values})

    assert "no card “nope”" in edit(["c1", "nope"], rarity="Rare").json()["detail"]
    assert edit(["c1"], name="Same").status_code == edit(["c1"], ability="fly").status_code == 400
    assert edit(["c1", "c2", "r1"], rarity="Rare").json() == {"changed": 2}
    assert len(game.pack_types.get(slug="commons").recipe.codes) == 6


def test_a_drafts_odds_are_those_of_the_pack_once_saved(game, api):
    trial = api.post(f"{API}pack-drafts/", {"composition": {"tiers": [HITS]}}).json()
    assert trial["odds"]["cards"] == api.get(f"{API}packs/hits/odds/").json()["cards"]
    assert {card["code"]: card["expected_per_pack"] for card in trial["odds"]["cards"]} == {
        "r1": 3.75,
        "r2": 1.25,
    }
    assert (trial["summary"], len(trial["sample"])) == ("5 rolled", 5)


@pytest.mark.parametrize(
    ("composition", "cause", "can_be_saved"),
    [
        ({"tiers": []}, "no tiers yet", True),
        ({"tiers": [HITS | {"percent": 95}]}, "95%", False),
        ({"size": 0}, "size", False),
    ],
)
def test_a_draft_says_why_it_has_no_odds(game, api, composition, cause, can_be_saved):
    trial = api.post(f"{API}pack-drafts/", {"composition": composition}).json()
    assert (cause in trial["problem"], trial["can_be_saved"], trial["odds"]) == (True, can_be_saved, None)


def test_each_copy_of_a_pack_gets_its_own_slug(game, api):
    assert [api.post(f"{API}packs/hits/copies/").json()["slug"] for _ in range(2)] == [
        "hits-copy",
        "hits-copy-2",
    ]
