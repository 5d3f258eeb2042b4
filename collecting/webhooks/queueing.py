"""Decides which events each webhook gets, and what is posted for each."""

from collections.abc import Sequence
from typing import Any

from collecting.events.models import GameEvent
from collecting.events.serializers import events_json, player_json
from collecting.models import Game
from collecting.webhooks import discord
from collecting.webhooks.models import Delivery, Webhook

TEST = "webhook.test"


def deliveries_for(game: Game, events: Sequence[GameEvent]) -> list[Delivery]:
    """Return an unsaved delivery for each of the game's webhooks and each event that it wants."""
    deliveries = []
    for webhook in [] if game.retired else game.webhooks.filter(enabled=True):
        wanted = [event for event in events if _wants(webhook, event)]
        if webhook.preset == Webhook.Preset.DISCORD:
            messages = discord.messages(webhook, events_json(game, wanted))
            wanted = [event for event, message in zip(wanted, messages, strict=True) if message]
        deliveries += [Delivery(webhook=webhook, event=event) for event in wanted]
    return deliveries


def _wants(webhook: Webhook, event: GameEvent) -> bool:
    types = webhook.types or (discord.TYPES if webhook.preset == Webhook.Preset.DISCORD else [event.type])
    return event.type in types and (event.number or 0) > webhook.after


def bodies_of(webhook: Webhook, deliveries: Sequence[Delivery]) -> list[dict[str, Any] | None]:
    """Return what each delivery posts, or None where the webhook has since lost interest in the event."""
    to_discord = webhook.preset == Webhook.Preset.DISCORD
    events = events_json(webhook.game, [each.event for each in deliveries if each.event])
    bodies = iter(discord.messages(webhook, events) if to_discord else events)
    return [next(bodies) if each.event else _test_body(webhook, each) for each in deliveries]


def _test_body(webhook: Webhook, delivery: Delivery) -> dict[str, Any]:
    if webhook.preset == Webhook.Preset.DISCORD:
        return discord.test_message(webhook.game)
    about = {"game": webhook.game.slug, **player_json(None), "timestamp": delivery.created_at.isoformat()}
    return {"id": 0, "type": TEST, **about, "data": {"webhook": webhook.pk}}
