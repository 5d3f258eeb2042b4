"""The released name of `collecting.editing.bulk`."""

from collecting.editing.bulk import *  # noqa: F403
