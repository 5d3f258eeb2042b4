"""The released name of `collecting.editing.copying`."""

from collecting.editing.copying import *  # noqa: F403
