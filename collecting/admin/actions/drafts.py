"""The released name of `collecting.editing.drafts`."""

from collecting.editing.drafts import *  # noqa: F403
