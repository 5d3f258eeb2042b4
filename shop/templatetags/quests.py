"""Shows what a match or an opening did for a player's quests."""

from datetime import timedelta
from typing import Any

from django import template
from django.utils import timezone

from collecting.models import Game, Wallet
from shop.quests.standing import quests_on, standings

register = template.Library()

LATELY = timedelta(seconds=30)
MOST_SHOWN = 3


@register.inclusion_tag("quests/moved.html")
def quests_moved(game: Game, wallet: Wallet | None) -> dict[str, Any]:
    """Show the quests that the player's latest action moved, if it was just now. Finished ones come first."""
    now = timezone.now()
    moved = [each for each in standings(game, wallet, quests_on(game, now), now) if each.row.pk]
    latest = max((each.row.moved_at for each in moved), default=now)
    shown = [
        each for each in moved if now - latest < LATELY and latest - each.row.moved_at < timedelta(seconds=2)
    ]
    return {"moved": sorted(shown, key=lambda each: not each.done)[:MOST_SHOWN]}
