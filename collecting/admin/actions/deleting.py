"""The released name of `collecting.editing.deleting`."""

from collecting.editing.deleting import *  # noqa: F403
