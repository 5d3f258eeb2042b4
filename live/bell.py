"""The released name of `live.pubsub`."""

from live.pubsub import *  # noqa: F403
from live.pubsub import FilePubSub as FileBell  # noqa: F401
from live.pubsub import RedisPubSub as RedisBell  # noqa: F401
from live.pubsub import site_pubsub as site_bell  # noqa: F401
