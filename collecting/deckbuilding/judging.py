"""The released name of `collecting.deckbuilding.validation`."""

from collecting.deckbuilding.validation import *  # noqa: F403
