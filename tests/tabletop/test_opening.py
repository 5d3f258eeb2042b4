from collections import Counter
from datetime import timedelta

import pytest
from django.apps import apps
from django.utils import timezone

from accounts.models import User
from collecting.editing.edit import editing
from live.models import Event
from tabletop import limits
from tests.support.tables import AtTable, refusal


@pytest.fixture
def table(ann, game):
    return AtTable.hosted_by(ann, game)


def set_plan(user, plan, ends=None):
    User.objects.filter(pk=user.pk).update(plan=plan, plan_ends=ends)


def assert_refused(table, pack, status, code, words):
    before = table.get().json(), Event.objects.count()
    response = table.open(pack)
    assert refusal(response) == (status, code)
    assert words in response.json()["detail"]
    assert (table.get().json(), Event.objects.count()) == before


def test_the_roll_is_stored_and_everyone_reads_the_same(table, bob):
    pack = table.put_down()
    assert [(p["slug"], p["opened"], p["cards"]) for p in table.get().json()["packs"]] == [
        ("standard", False, [])
    ]
    response = table.open(pack)
    cards = response.json()["cards"]
    assert (response.status_code, len(cards)) == (201, 5)
    for reader in (table, table.seen_by(bob), table.with_guest("Mira")):
        state = reader.get().json()
        assert [(p["opened"], p["cards"]) for p in state["packs"]] == [(True, cards)]
        assert [piece["code"] for piece in state["pieces"][1:]] == [card["code"] for card in cards]


def test_the_result_outlives_its_cards_on_the_table_and_in_the_game(table, game, creator):
    cards = table.open(table.put_down()).json()["cards"]
    table.delete(f"pieces/{table.get().json()['pieces'][1]['id']}/")
    with editing(game, creator) as edit:
        edit.delete(game.cards.get(code=cards[-1]["code"]))
    snapshot = table.frames()[0].data
    assert snapshot["packs"][0]["cards"] == cards
    assert cards[-1]["name"] in snapshot["looks"][f"card:{cards[-1]['code']}"]


def test_a_table_touches_no_wallet_collection_or_pity_counter(ann, load_game):
    game = load_game("pity")
    models = [model for app in ("collecting", "shop") for model in apps.get_app_config(app).get_models()]
    before = [model._base_manager.count() for model in models]
    table = AtTable.hosted_by(ann, game)
    assert table.open(table.put_down(game.pack_types.first().slug)).status_code == 201
    assert [model._base_manager.count() for model in models] == before


def test_a_pack_opens_once(table, bob):
    pack = table.put_down()
    table.open(pack)
    assert_refused(table, pack, 409, "already_opened", "already been opened")
    assert refusal(table.seen_by(bob).open(pack)) == (409, "already_opened")


def test_a_removed_pack_or_another_tables_is_not_on_the_table(table, ann, game):
    pack = table.put_down()
    assert table.delete(f"packs/{pack}/").status_code == 204
    assert refusal(table.delete(f"packs/{pack}/")) == (404, "not_on_table")
    table.open(table.put_down())
    card = table.get().json()["pieces"][-1]["id"]
    for absent in (pack, card, AtTable.hosted_by(ann, game).put_down(), 10**30):
        assert_refused(table, absent, 404, "not_on_table", "no longer on the table")


def test_an_invalid_pack_says_why_and_opens_once_mended(ann, make_game, creator):
    packs = [{"slug": "p", "name": "P", "tiers": [{"name": "T", "always": 5, "entries": [{"card": "r1"}]}]}]
    game = make_game(packs=packs)
    table = AtTable.hosted_by(ann, game)
    pack = table.put_down("p")
    with editing(game, creator) as edit:
        edit.delete(game.cards.get(code="r1"))
    assert_refused(table, pack, 409, "pack_invalid", "Rare 1")
    make_game(packs=packs)
    assert [card["code"] for card in table.open(pack).json()["cards"]] == ["r1"] * 5


def test_a_pro_player_cannot_open_in_a_free_owners_game(table, ann, creator):
    set_plan(ann, "pro")
    set_plan(creator, "free")
    pack = table.put_down()
    assert_refused(table, pack, 403, "pro_required", "Pro")
    assert table.get(f"packs/{pack}/odds/").json()["size"] == "5 cards"


def test_a_free_player_and_a_guest_can_open_in_a_pro_owners_game(table, ann, creator, settings):
    settings.DEFAULT_PLAN = "free"
    set_plan(creator, "pro", timezone.now() + timedelta(hours=1))
    assert table.open(table.put_down()).status_code == 201
    assert table.with_guest("Mira").open(table.put_down()).status_code == 201
    set_plan(creator, "pro", timezone.now())
    assert_refused(table, table.put_down(), 403, "pro_required", "Pro")


def test_odds_give_the_size_then_each_tier(ann, load_game):
    table = AtTable.hosted_by(ann, load_game("tiers"))
    odds = table.with_guest("Mira").get(f"packs/{table.put_down('booster')}/odds/").json()
    assert odds["size"] == "14 cards"
    assert [(tier["name"], tier["amount"]) for tier in odds["tiers"]] == [
        ("Common", "10 per pack"),
        ("Uncommon", "3 per pack"),
        ("Rare", "87.5%"),
        ("Mythic", "12.5%"),
    ]
    assert odds["tiers"][3]["colour"] == "#f97316"


def test_tokens_come_out_like_cards(ann, load_game):
    table = AtTable.hosted_by(ann, load_game("tiers"))
    cards = table.open(table.put_down("starter")).json()["cards"]
    assert Counter((card["code"], card["tier"]) for card in cards) == {("m1", "Hero"): 1, ("t1", "Coins"): 3}


def test_a_box_gives_its_packs_once(ann, make_game):
    table = AtTable.hosted_by(
        ann, make_game(boxes=[{"slug": "b", "name": "B", "pack": "standard", "count": 6}])
    )
    box = table.post("packs/", box="b").json()["id"]
    assert table.get(f"boxes/{box}/odds/").json()["size"] == "5 cards"
    packs = table.post(f"boxes/{box}/open/").json()["packs"]
    assert refusal(table.post(f"boxes/{box}/open/")) == (409, "already_opened")
    assert [table.open(pack["id"]).status_code for pack in packs] == [201] * 6
    assert len(table.get().json()["pieces"]) == 1 + 6 + 30


def test_a_full_table_refuses_whole(table, monkeypatch):
    monkeypatch.setattr(limits, "MAX_PIECES", 7)
    first, second = table.put_down(), table.put_down()
    assert table.open(first).status_code == 201
    assert_refused(table, second, 409, "table_full", "7 objects")
    assert refusal(table.post("packs/", pack="standard")) == (409, "table_full")


@pytest.mark.parametrize(
    "body", [{}, {"pack": "no"}, {"box": "no"}, {"pack": "standard", "box": "b"}, {"pack": []}]
)
def test_only_the_games_own_packs_can_be_put_down(table, body):
    assert refusal(table.post("packs/", **body)) == (400, "invalid")


def test_a_retry_with_the_same_key_replays_the_cards(table):
    guest, url = table.with_guest("Mira"), f"{table.url}packs/{table.put_down()}/open/"
    first, again = (guest.client.post(url, headers={"Idempotency-Key": "k"}) for _ in range(2))
    assert (again.status_code, again.json()) == (201, first.json())


def test_pieces_move_flip_and_stop_at_the_edge(table):
    below, above = table.put_down(), table.put_down()
    table.patch(f"pieces/{below}/", x=1200, y=300)
    table.patch(f"pieces/{below}/", face_down=True)
    moved, still = table.get().json()["pieces"]
    assert (moved["x"], moved["y"], moved["face_down"]) == (1100, 300, True)
    assert moved["layer"] > still["layer"]
    assert refusal(table.patch(f"pieces/{above}/", x=-1)) == (400, "invalid")


def test_twenty_opens_at_once_give_one_result(table, ann, race):
    pack = table.put_down()
    hands = [table.seen_by(ann) for _ in range(20)]
    responses = race([lambda hand=hand: hand.open(pack) for hand in hands])
    assert Counter(response.json().get("code") for response in responses) == {None: 1, "already_opened": 19}
    assert len(table.get().json()["pieces"]) == 6
