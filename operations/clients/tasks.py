"""Clears away what games' servers leave behind."""

from datetime import timedelta

from django.utils import timezone

from accounts.models import Token, User
from guards.background import long_task, schedule
from operations.account.deleting import delete_account
from operations.clients.models import PlayerLink

KEPT_AFTER_EXPIRY = timedelta(days=1)  # so that a client is told "expired", and not "unknown"
ERASED_AT_ONCE = 1000


@long_task
def sweep_clients() -> None:
    """Delete expired links and game tokens, and erase the players of deleted games, as no key now can."""
    now = timezone.now()
    PlayerLink.objects.filter(expires_at__lt=now).delete()
    Token.objects.filter(server_key__isnull=False, expires_at__lt=now - KEPT_AFTER_EXPIRY).delete()
    for player in User.objects.filter(home_game__retired=True)[:ERASED_AT_ONCE]:
        delete_account(player)


schedule(sweep_clients, 600)
