"""The released name of `collecting.art.keywords`."""

from collecting.art.keywords import *  # noqa: F403
