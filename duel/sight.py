"""The released name of `duel.player_view`."""

from duel.player_view import *  # noqa: F403
from duel.player_view import PlayerView as Sight  # noqa: F401
from duel.player_view import player_view as sight  # noqa: F401
