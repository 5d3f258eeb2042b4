"""The released name of `matches.api.duel_serializers`."""

from matches.api.duel_serializers import *  # noqa: F403
