"""The released name of `collecting.binder.serializers`."""

from collecting.binder.serializers import *  # noqa: F403
