"""The released name of `tabletop.snapshots`."""

from tabletop.snapshots import *  # noqa: F403
