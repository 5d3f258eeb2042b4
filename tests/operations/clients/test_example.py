"""The example in examples/own-client, played in Chromium against the real site."""

import os
import re
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urlsplit

from playwright.sync_api import expect

from collecting.gamefile.importing import import_game
from collecting.models import Game
from tests.support.browsers import PHONE, assert_accessible, assert_fits
from tests.support.clients import Server
from tests.support.games import api_client

EXAMPLE = Path(__file__).resolve().parents[3] / "examples" / "own-client"


@contextmanager
def example_server(api, key):
    command, env = (
        [sys.executable, EXAMPLE / "server.py", "0"],
        {**os.environ, "GAME_API": api, "GAME_KEY": key},
    )
    with subprocess.Popen(command, env=env, stdout=subprocess.PIPE, text=True) as process:
        try:
            yield process.stdout.readline().split()[-1]
        finally:
            process.terminate()


def test_a_player_signs_in_opens_a_pack_hears_of_a_reward_and_links_an_account(
    site, creator, bob, new_page, visit
):
    import_game((EXAMPLE / "game.yaml").read_bytes(), creator)
    server = Server(Game.objects.get())
    with example_server(site.url + server.api, server.secret) as url:
        page = new_page(url, PHONE)
        page.goto("/")
        page.get_by_label("Your name").fill("Ann & <Co>")
        page.get_by_role("button", name="Sign in").click()
        page.get_by_text("Failed to fetch").wait_for()  # The game does not list this port yet.
        assert any("CORS" in error for error in page.errors)
        page.errors.clear()
        api_client(creator).put(f"{server.api}origins/", {"origins": [url]})
        page.get_by_role("button", name="Sign in").click()

        expect(page.locator("#balance")).to_have_text("10")
        page.get_by_role("button", name="Open a Standard Pack for 10").click()
        expect(page.locator("#cards li")).to_have_count(3)
        expect(page.locator("#balance")).to_have_text("0")
        page.get_by_role("button", name="Play a match").click()
        won = "win" in page.get_by_text(re.compile(r"You (win|lose)\.")).inner_text()
        reward = 3 if won else 1
        page.get_by_text(f"Reward: {reward} gold.").wait_for()
        expect(page.locator("#balance")).to_have_text(str(reward))

        page.get_by_role("button", name="Visit the full shop").click()
        page.wait_for_url(f"{site.url}/games/skirmish/packs/")
        expect(page.locator("summary").first).to_have_text("Ann & <Co>")
        expect(page.locator("[data-balance]").first).to_have_text(str(reward))

    [player] = server.get("players/").json()["results"]
    page = visit(bob, urlsplit(server.link(player["player"], "account")).path, PHONE)
    assert_fits(page), assert_accessible(page)
    page.get_by_role("button", name="Link it to my account").dblclick()
    page.get_by_text("now belongs to this account").wait_for()
    expect(page.locator("[data-balance]").first).to_have_text(str(reward))
