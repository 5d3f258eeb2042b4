"""The main job from end to end, on the built wheel, outside the checkout."""

import re
import subprocess
import sys
import tomllib
import zipfile
from collections import Counter
from contextlib import closing
from pathlib import Path

import httpx
import pytest
from packaging.requirements import Requirement
from playwright.sync_api import expect

from tests.support.services import wait_until
from tests.support.site import Site

CHECKOUT = Path(__file__).resolve().parents[2]
CARD_LIST = CHECKOUT / "tests" / "cardfiles" / "samples" / "ember-set.json"
PASSWORD = "correct-horse-battery"


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    subprocess.run(
        [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", folder], cwd=CHECKOUT, check=True
    )
    zipfile.ZipFile(next(folder.glob("*.whl"))).extractall(folder / "lib")
    command = [sys.executable, "-m", "cardgame"]
    with Site(folder / "data", {"PYTHONPATH": str(folder / "lib")}, demo=True, command=command) as site:
        yield site


def rest(site, name):
    headers = {"Authorization": f"Bearer {site.token(name)}"}
    return httpx.Client(base_url=f"{site.url}/api/v1/games/", headers=headers, trust_env=False, timeout=30)


def win_twice(owner, client, game, name):
    players = [
        {"player": name, "outcome": "win", "completed": True},
        {"player": "player", "outcome": "lose", "completed": True},
    ]
    for match in ("m1", "m2"):
        report = {"external_id": match, "against": "players", "players": players}
        assert owner.post(f"{game}/matches/", json=report).status_code == 201
    wait_until(lambda: client.get(f"{game}/wallet/").json()["balance"] == 10, "the worker to pay")


def test_the_wheel_serves_the_demo(installed):
    with rest(installed, "player") as client:
        [demo] = [game for game in client.get("").json()["results"] if game["owner"] == "creator"]
        page = client.get(f"{installed.url}/games/{demo['slug']}/packs/")
        assets = re.findall(r'"(/(?:static|art)/[^"]+)"', page.text)
        assert len(assets) > 5
        assert {client.get(installed.url + asset).status_code for asset in assets} == {200}


def test_by_rest(installed):
    with rest(installed, "ann") as client:
        assert client.post("", json={"name": "Base"}).status_code == 201
        installed.manage("import_cards", "base", CARD_LIST)
        win_twice(client, client, "base", "ann")
        bought = client.post("base/purchases/", json={"pack": "standard"}).json()
        assert bought["balance"] == 0
        [opening] = client.post("base/openings/", json={"sealed": [bought["sealed"][0]["id"]]}).json()[
            "openings"
        ]
        collection = {row["code"]: row["copies"] for row in client.get("base/collection/").json()["results"]}
    assert collection == Counter(card["code"] for card in opening["cards"])
    assert sum(collection.values()) == 5
    assert all(code.startswith("ember-") for code in collection)


def test_in_a_browser(installed, new_page):
    page = new_page(installed.url, reduced_motion="reduce")
    page.goto("/accounts/signup/")
    for field, text in (("username", "bea"), ("password1", PASSWORD), ("password2", PASSWORD)):
        page.fill(f"[name={field}]", text)
    page.get_by_role("main").get_by_role("button", name="Sign up").click()
    page.wait_for_url(f"{installed.url}/")
    owner = rest(installed, "owner")
    owner.post("", json={"name": "Cards", "published": True})
    installed.manage("import_cards", "cards", CARD_LIST)

    page.goto("/games/cards/packs/")
    buy = page.get_by_role("button", name=re.compile("^Buy"))
    expect(buy).to_be_disabled()
    with rest(installed, "bea") as client, closing(owner):
        win_twice(owner, client, "cards", "bea")
        page.reload()
        buy.click()
        page.get_by_role("button", name="Open Standard Pack").click()
        page.get_by_role("button", name="Reveal all").click()
        turned = page.locator("#reveal .is-turned .card[data-code]")
        expect(turned).to_have_count(5)
        shown = Counter(card.get_attribute("data-code") for card in turned.all())
        assert {
            row["code"]: row["copies"] for row in client.get("cards/collection/").json()["results"]
        } == shown
    page.goto("/games/cards/collection/?show=owned")
    for code in shown:
        expect(page.locator(f'main .card[data-code="{code}"]')).to_be_visible()


def test_requirements_pin_each_dependency_within_its_range():
    lines = (CHECKOUT / "requirements.txt").read_text().splitlines()
    pins = dict(line.split("==") for line in lines if not line.startswith("#"))
    for text in tomllib.loads((CHECKOUT / "pyproject.toml").read_text())["project"]["dependencies"]:
        assert pins[re.split("[<>=]", text)[0]] in Requirement(text).specifier
