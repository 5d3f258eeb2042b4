"""The released name of `collecting.deckbuilding.serializers`."""

from collecting.deckbuilding.serializers import *  # noqa: F403
