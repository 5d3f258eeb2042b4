"""Adds `origins` to the game file."""

from collecting.gamefile.keys import add_key
from operations.clients.origins import origins_of, set_origins

add_key("origins", list[str], default=[], export=origins_of, load=set_origins)
