"""Hands new events to webhooks and to players' streams. The worker does it, so no action pays for it."""

from django.db import transaction
from django.db.models import F

from collecting.events.feed import feed_of, numbered_after
from collecting.events.models import Feed, GameEvent
from collecting.events.serializers import events_json
from collecting.models import Game
from collecting.webhooks.models import Delivery
from collecting.webhooks.queueing import deliveries_for
from live.models import Channel
from live.publishing import publish

AT_ONCE = 250


def player_channel(wallet_id: int | None) -> str:
    return f"player:{wallet_id}"


def games_with_news() -> set[int]:
    unnumbered = GameEvent.objects.filter(number=None).values_list("game", flat=True).distinct()
    return {*unnumbered, *Feed.objects.filter(relayed__lt=F("numbered")).values_list("game", flat=True)}


def relay(game_id: int) -> bool:
    """Hand on the game's next events, each exactly once, and say whether more are waiting."""
    feed, game = feed_of(game_id), Game.with_retired.get(pk=game_id)
    waiting = numbered_after(game_id, feed.relayed)
    if not (wallets := dict(waiting.values_list("number", "wallet")[:AT_ONCE])):
        return False
    last = max(number or 0 for number in wallets)
    # A player has a channel once they have opened their stream.
    channels = Channel.objects.filter(name__in=set(map(player_channel, wallets.values())))
    followed = set(channels.values_list("name", flat=True))
    heard = followed or game.webhooks.filter(enabled=True).exists()
    events = list(waiting.filter(number__lte=last)) if heard else []
    deliveries = deliveries_for(game, events)
    streamed = [event for event in events if player_channel(event.wallet_id) in followed]
    bodies = events_json(game, streamed)
    with transaction.atomic():
        if not Feed.objects.filter(pk=game_id, relayed=feed.relayed).update(relayed=last):
            return False  # another task got there first
        Delivery.objects.bulk_create(deliveries)
        for event, body in zip(streamed, bodies, strict=True):
            publish(player_channel(event.wallet_id), event.type, body)
    return len(wallets) == AT_ONCE
