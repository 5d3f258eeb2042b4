import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from django.core.management import CommandError, call_command
from playwright.sync_api import expect

from boosters.receipts import verify
from collecting.editing import editing
from tests.boosters import second_dealer
from tests.support.browsers import PHONE, assert_accessible
from tests.support.games import api_client, cards

API = "/api/v1/games/ember"
PITY = [{"tiers": ["Rare"], "within": 2}, {"tiers": ["Unprinted"], "within": 2}]
GAME = {
    "starting_balance": 100,
    "max_copies": 1,
    "rarities": [
        {"name": "Common", "percent": 95, "refund": 1},
        {"name": "Rare", "percent": 5},
        {"name": "Unprinted", "percent": 0},
    ],
    "packs": [{"slug": "standard", "name": "Standard", "cost": 10, "pity": PITY, "protect_duplicates": True}],
}


def open_packs(player, quantity=4):
    """(the packs while sealed, their receipts)"""
    client = api_client(player)
    sealed = client.post(f"{API}/purchases/", {"pack": "standard", "quantity": quantity}).json()["sealed"]
    asked = {"sealed": [pack["id"] for pack in sealed], "client_seed": "lucky ☘"}
    openings = client.post(f"{API}/openings/", asked).json()["openings"]
    receipts = [client.get(f"{API}/openings/{each['id']}/receipt/").json() for each in openings]
    assert [receipt["cards"] for receipt in receipts] == [each["cards"] for each in openings]
    return sealed, receipts


@pytest.fixture
def receipt(make_game, ann):
    make_game(**GAME)
    return open_packs(ann)[1][-1]


def test_receipts_keep_the_commitment_and_outlive_edits_of_the_game(make_game, creator, ann):
    make_game(**GAME)
    sealed, receipts = open_packs(ann)
    game = make_game(cards=cards(2, 1))
    with editing(game, by=creator) as edit:
        edit.delete(game.pack_types.get())
    for pack, receipt in zip(sealed, receipts, strict=True):
        assert api_client(ann).get(f"{API}/openings/{receipt['opening']}/receipt/").json() == receipt
        assert verify(receipt, pack["commitment"]).ok
        assert second_dealer.verifies(receipt)


def test_a_receipt_is_its_players_alone(receipt, bob, creator, client):
    for other in (bob, creator):
        client.force_login(other)
        assert client.get(f"{API}/openings/{receipt['opening']}/receipt/").status_code == 404
        assert client.get(f"/games/ember/history/{receipt['opening']}/verify/").status_code == 404


def test_the_command_needs_no_database(receipt, tmp_path):
    (path := tmp_path / "receipt.json").write_text(json.dumps(receipt))
    environment = {
        **os.environ,
        "CARDGAME_DATA_DIR": str(tmp_path),
        "DJANGO_SETTINGS_MODULE": "cardgame.settings",
    }
    environment.pop("DATABASE_URL", None)
    command = [sys.executable, Path(__file__).parents[3] / "manage.py", "verify_opening", path]
    done = subprocess.run(command, env=environment, capture_output=True, text=True, check=True)
    assert done.stdout.startswith("Verified")
    assert not list(tmp_path.glob("*.sqlite*"))


def test_the_command_names_what_failed(receipt, tmp_path):
    path = tmp_path / "receipt.json"
    for text, arguments, cause in (
        (json.dumps({**receipt, "opening": 0}), [], "checksum does not match"),
        (json.dumps(receipt), ["--commitment", "0" * 64], "not the one that it committed to"),
        ("nonsense", [], "not a receipt"),
    ):
        path.write_text(text)
        with pytest.raises(CommandError, match=cause):
            call_command("verify_opening", str(path), *arguments)


def test_anyone_can_verify_by_rest(receipt, client):
    def answer(body):
        return client.post("/api/v1/receipts/verify/", body, content_type="application/json").json()

    published = client.get(f"{API}/packs/standard/odds/versions/").json()["results"][0]
    assert (answer(receipt)["ok"], answer(receipt)["fingerprint"]) == (True, published["fingerprint"])
    assert answer({**receipt, "opening": 1.5})["checks"]["checksum"] is False
    assert answer({})["code"] == "invalid"


@pytest.mark.parametrize(
    ("change", "status", "sentence"),
    [
        ({"client_seed": "<b>"}, 200, "does not give these cards"),
        ({"checksum": "\ud800"}, 400, "not a receipt"),
        ({"recipe": {"\ud800": 1}}, 400, "not a receipt"),
        ({"recipe": {}}, 200, "does not match its hash"),
        ({"state": {"pity": [], "owned": {"\ud800": None}}}, 400, "not a receipt"),
    ],
)
def test_the_page_says_what_is_wrong(receipt, client, change, status, sentence):
    page = client.post("/verify/", {"text": json.dumps(receipt | change)})
    assert (page.status_code, sentence in page.text, "<b>" in page.text) == (status, True, False)


@pytest.mark.parametrize("count", [100, 5_000])
def test_the_page_takes_a_fixed_number_of_queries(make_game, ann, client, django_assert_num_queries, count):
    make_game(**GAME, cards=cards(count - 4, 4))
    path = f"/games/ember/history/{open_packs(ann, 1)[1][0]['opening']}/verify/"
    client.force_login(ann)
    client.get(path)
    with django_assert_num_queries(12):
        assert "published as version 1" in client.get(path).text


def test_a_player_downloads_a_receipt_and_a_stranger_verifies_it(visit, receipt, ann):
    own = visit(ann, f"/games/ember/history/{receipt['opening']}/verify/", PHONE)
    expect(own.get_by_role("heading", name="Verified")).to_be_visible()
    assert_accessible(own)
    with own.expect_download() as download:
        own.get_by_role("link", name="Download the receipt").click()

    page = visit(None, "/verify/")
    assert_accessible(page)
    page.get_by_label("Receipt file").set_input_files(download.value.path())
    page.get_by_role("button", name="Verify").click()
    expect(page.get_by_role("heading", name="Verified")).to_be_visible()
    expect(page.get_by_label("The cards dealt")).to_contain_text(receipt["cards"][0]["name"])
