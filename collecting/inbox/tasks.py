from itertools import islice

from collecting.inbox.counts import channel_prefix, push_to
from collecting.inbox.reading import sweep_notices
from guards.background import long_task, schedule
from live.models import Presence


@long_task
def push_game_counts(game_id: int) -> None:
    """Tell every open tab of a game to count again. If this is lost, each counts when it reconnects."""
    present = Presence.objects.filter(channel__startswith=channel_prefix(game_id))
    channels = iter(set(present.values_list("channel", flat=True)))
    while some := list(islice(channels, 200)):
        push_to(some)


@long_task
def sweep_inboxes() -> None:
    sweep_notices()


schedule(sweep_inboxes, 3600)
