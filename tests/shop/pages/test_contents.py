"""Contents, preview and pity, which the pages and REST share."""

import pytest
from rest_framework.test import APIClient

from collecting.holdings import owned
from collecting.ledger import wallet_of
from shop.opening import open_sealed
from tests.support.games import api_client, cards
from tests.support.shopping import LOOKS, PACKS, SURE_GAME, give

API = "/api/v1/games/ember/packs"
# The Rare tier all but never comes up by itself.
PITY_PACK = {
    "slug": "pity",
    "name": "Pity",
    "cost": 1,
    "size": 1,
    "tiers": [
        {"name": "Common", "percent": 99.999999, "entries": [{"rarity": "Common"}]},
        {"name": "Rare", "percent": 0.000001, "entries": [{"rarity": "Rare"}]},
    ],
}


def open_one(game, user, pack="sure"):
    wallet = give(game, user, pack=pack)
    open_sealed(game, user, [wallet.sealed.get(opened_at=None).pk])


def test_by_chance_contents_show_the_rescaled_chances(make_game, client):
    make_game(rarities=LOOKS, cards=cards(8, 4))  # no Mythic, so 80 : 15
    rows = APIClient().get(f"{API}/standard/contents/").json()["rarities"]
    assert [(row["name"], row["total"]) for row in rows] == [("Common", 8), ("Rare", 4)]
    assert [row["chance_per_card"] for row in rows] == pytest.approx([80 / 95, 15 / 95])
    page = client.get(f"{PACKS}standard/contents/").text
    assert all(text in page for text in ("Chance per card", "84.21%", "15.79%"))


def test_copies_are_shown_to_players_only(make_game, ann, creator):
    open_one(make_game(**SURE_GAME), ann)
    for client, copies in (
        (api_client(ann), [1, 1, 2]),
        (api_client(creator), [None] * 3),
        (APIClient(), [None] * 3),
    ):
        contents = client.get(f"{API}/sure/contents/").json()
        assert [card["copies"] for card in contents["cards"]] == copies
    assert [(row["per_pack"], row["chance_per_card"]) for row in contents["rarities"]] == [
        (3, None),
        (1, None),
        (1, None),
    ]


def test_a_draft_pack_explains_itself(make_game, client, creator):
    make_game(packs=[{"slug": "draft", "name": "Draft", "cost": 1, "tiers": []}])
    assert "Not available right now" in client.get(PACKS).text
    assert "until its creator mends it" in client.get(f"{PACKS}draft/contents/").text
    assert api_client(creator).get(f"{API}/draft/contents/").json()["code"] == "pack_invalid"
    assert api_client(creator).post(f"{API}/draft/preview/").json()["code"] == "pack_invalid"


def test_only_the_creator_may_preview_and_it_changes_nothing(make_game, creator, ann, client):
    game = make_game(**SURE_GAME)
    answer = api_client(creator).post(f"{API}/sure/preview/")
    assert answer.status_code == 200
    assert sorted(card["code"] for card in answer.json()["cards"]) == ["imp", "imp", "imp", "owl", "sun"]
    wallet = wallet_of(game, creator)
    assert (wallet.balance, owned(wallet), wallet.openings.count()) == (55, {}, 0)
    assert api_client(ann).post(f"{API}/sure/preview/").status_code == 403
    client.force_login(ann)
    assert client.get(f"{PACKS}sure/preview/").status_code == 403


@pytest.mark.parametrize(
    ("rule", "says", "packs_left"),
    [
        ({"within": 3}, ["within 3 packs", "within 2 packs", "in your next pack", "within 3 packs"], 3),
        ({"within": 9, "first_within": 2}, ["within 2 packs", "in your next pack", "within 9 packs"], 9),
        ({"boost_after": 2, "boost": 2}, ["after 2 more packs", "after 1 more pack", "now"], None),
        ({"soft_from": 2, "soft_step": 1}, ["after 1 more pack", "now"], None),
    ],
)
def test_the_shop_counts_down_to_pity(make_game, ann, client, rule, says, packs_left):
    game = make_game(packs=[PITY_PACK | {"pity": [{"tiers": ["Rare"], **rule}]}])
    client.force_login(ann)
    for opened, words in enumerate(says):
        if opened:
            open_one(game, ann, "pity")
        assert f"<b>Rare</b> {words}" in client.get(PACKS).text
    [standing] = api_client(ann).get(f"{API}/pity/pity/").json()["pity"]
    assert (standing["tiers"], standing["packs_left"]) == (["Rare"], packs_left)
