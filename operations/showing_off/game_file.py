"""The game file's key for whether the game has a Community tab."""

from collecting.gamefile.keys import add_field

add_field("game", "community", bool, default=True)
