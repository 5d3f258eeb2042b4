"""The game file's keys for card faces, the card back and pictures' addresses."""

from typing import Literal

from collecting.gamefile.keys import add_field
from collecting.gamefile.schema import Picture

add_field("game", "card_face", Literal["frame", "image"], default="frame")
add_field("game", "card_back", Picture, default=None)
add_field("cards", "card_face", Literal["frame", "image"] | None, default=None)
add_field("cards", "back_art", Picture, default=None)
add_field("cards", "art_address", str | None, default=None)
add_field("cards", "back_art_address", str | None, default=None)
