"""Through the real server, broker, worker and schedule."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from collecting.ledger import wallet_of
from guards import background
from matches.tasks import pay_rewards
from tests.support.duels import report
from tests.support.games import api_client
from tests.support.services import wait_until

GUIDE = Path(__file__).resolve().parents[2] / "docs" / "game-servers.md"

pytestmark = pytest.mark.both_databases


def test_the_guides_client_works(site, game, ann, bob):
    [example] = re.findall(r"```python\n(.*?)```", GUIDE.read_text(), re.DOTALL)
    settings = {"GAME_API": f"{site.url}/api/v1/games/ember/", "GAME_KEY": api_client(game).secret}
    for _run in range(2):
        done = subprocess.run(
            [sys.executable, "-c", example],
            env=os.environ | settings,
            capture_output=True,
            text=True,
            timeout=120,
        )
        assert done.returncode == 0, done.stderr
        assert done.stdout in GUIDE.read_text()
        assert "ann earns 5" in done.stdout
    wait_until(lambda: wallet_of(game, bob).balance, "the worker to pay")
    assert (wallet_of(game, ann).balance, wallet_of(game, bob).balance) == (5, 1)
    assert wallet_of(game, ann).sealed.count() == 1


def test_the_sweep_pays_what_the_broker_never_took(site, game, ann, monkeypatch):
    attempts = []

    def broker_is_down(arguments):
        attempts.append(arguments)
        raise ConnectionRefusedError

    monkeypatch.setattr(background, "_broker_failed_at", float("-inf"))
    monkeypatch.setattr(pay_rewards, "apply_async", broker_is_down)
    response = report(api_client(game), ann="win")
    assert (response.status_code, attempts) == (201, [(response.json()["id"],)])
    wait_until(lambda: wallet_of(game, ann).balance == 5, "the sweep to pay")
