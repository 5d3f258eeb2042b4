"""Ends the streams of those who have lost their place in a game."""

from typing import Any

from django.db import transaction
from django.db.models.signals import post_save
from django.dispatch import receiver

from collecting.events.relaying import player_channel
from collecting.inbox.counts import inbox_channel
from collecting.invitations.inviting import announce_shut_out, outsiders, shut_out
from collecting.models import Game
from live.models import Channel
from live.publishing import dismiss

WALLETS_AT_ONCE = 400


@receiver(post_save, sender=Game)
def game_saved(instance: Game, **signal: Any) -> None:
    announce_shut_out(instance)


@receiver(shut_out)
def end_own_streams(game: Game, **signal: Any) -> None:
    wallets = list(outsiders(game).only("game"))
    for start in range(0, len(wallets), WALLETS_AT_ONCE):
        some = wallets[start : start + WALLETS_AT_ONCE]
        names = [name for wallet in some for name in (inbox_channel(wallet), player_channel(wallet.pk))]
        for channel in list(Channel.objects.filter(name__in=names).values_list("name", flat=True)):
            with transaction.atomic():
                dismiss(channel, "gone")
