"""The released name of `tabletop.api.serializers`."""

from tabletop.api.serializers import *  # noqa: F403
