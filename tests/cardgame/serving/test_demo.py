import re

import pytest

from accounts.models import User
from cardgame.serving import demo
from collecting.editing.games import delete_game
from collecting.models import Game
from tests.support.games import game_file


@pytest.fixture(autouse=True)
def small_demo(db, settings, tmp_path, monkeypatch):
    settings.DATA_DIR = tmp_path
    settings.PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
    (tmp_path / "ember.yaml").write_bytes(game_file())
    monkeypatch.setattr(demo, "GAMES", tmp_path)


def passwords():
    return dict(re.findall(r"(\w+) +password (\S{19})", "\n".join(demo.install_demo())))


def test_every_start_prints_passwords_that_work_until_they_are_changed(tmp_path):
    first = passwords()
    creator, player = User.objects.order_by("pk")
    assert creator.check_password(first["creator"])
    assert player.check_password(first["player"])
    assert (creator.is_superuser, player.is_staff, Game.objects.get().owner) == (True, False, creator)
    assert (tmp_path / "demo.json").stat().st_mode & 0o077 == 0
    assert passwords() == first
    creator.set_password("my own")
    creator.save()
    assert list(passwords()) == ["player"]


def test_a_game_is_added_once_so_edits_and_deletion_last():
    passwords()
    Game.objects.update(name="Mine")
    passwords()
    game = Game.objects.get(name="Mine")
    delete_game(game, game.owner)
    passwords()
    assert not Game.objects.exists()


def test_real_accounts_and_games_of_the_same_names_are_left_alone(game, creator):
    assert "ember was not added" in demo.install_demo()[0]
    assert not User.objects.get(username="creator").is_superuser
    assert Game.objects.get().owner == creator
