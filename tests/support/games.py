"""People and games for tests."""

from pathlib import Path

import pytest
from rest_framework.test import APIClient

from accounts.models import Token, User
from collecting.gamefile.importing import import_game
from collecting.models import ServerKey
from guards.exact_json import dumps

GAME_FILES = Path(__file__).resolve().parents[1] / "games"
RARITIES = [
    {"name": "Common", "percent": 80},
    {"name": "Rare", "percent": 20, "colour": "#3b82f6", "reveal": "special"},
]


def cards(commons=8, rares=4):
    """c1, c2, ... and r1, r2, ..."""
    return [
        {"code": f"{rarity[0].lower()}{n}", "name": f"{rarity} {n}", "rarity": rarity}
        for rarity, count in (("Common", commons), ("Rare", rares))
        for n in range(1, count + 1)
    ]


def game_file(**keys):
    """A published game "ember" with twelve cards and the Standard Pack, but for these game-file keys."""
    base = {"format": 1, "slug": "ember", "name": "Ember", "published": True, "rarities": RARITIES}
    return dumps(base | {"cards": cards()} | keys).encode()


def api_client(who):
    """A REST client with a real token: a user's, or for a game that of its server."""
    credential, holder = (Token, "user") if isinstance(who, User) else (ServerKey, "game")
    client = APIClient()
    client.secret = credential.issue(name="test", **{holder: who})[1]
    client.credentials(HTTP_AUTHORIZATION=f"Bearer {client.secret}")
    return client


@pytest.fixture
def creator(db):
    return User.objects.create_user("creator")


@pytest.fixture
def ann(db):
    return User.objects.create_user("ann")


@pytest.fixture
def bob(db):
    return User.objects.create_user("bob")


@pytest.fixture
def make_game(creator):
    """make_game(**game file keys). Calling it again with the same slug updates the game."""
    return lambda owner=creator, **keys: import_game(game_file(**keys), owner).game


@pytest.fixture
def load_game(creator):
    """load_game("tiers"): one of the example games."""
    return lambda name: import_game((GAME_FILES / f"{name}.yaml").read_bytes(), creator).game


@pytest.fixture
def game(make_game):
    return make_game()
