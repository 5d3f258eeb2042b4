"""The released name of `collecting.display`."""

from collecting.display import *  # noqa: F403
from collecting.display import CardFace as Face  # noqa: F401
from collecting.display import GameCards as Showcase  # noqa: F401
from collecting.display import game_cards as showcase  # noqa: F401
