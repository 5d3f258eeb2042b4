"""The released name of `collecting.editing.games`."""

from collecting.editing.games import *  # noqa: F403
