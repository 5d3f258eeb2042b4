import pytest

from collecting.editing.games import create_game
from collecting.models import Game


@pytest.fixture
def blank(creator):
    return create_game(Game(owner=creator, name="Blank"))
