"""An event as the feed, a player's stream and a webhook all show it."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from rest_framework import serializers

from accounts.models import User
from collecting.events.models import GameEvent
from collecting.journal.history import changes_in
from collecting.models import Game, JournalEntry
from guards.features import feature_modules


class EventSerializer(serializers.Serializer[Any]):
    """Describes an event for OpenAPI. `events_json` writes it."""

    id = serializers.IntegerField(help_text="Counts from 1 in each game, with no gaps.")
    type = serializers.CharField(help_text="Such as reward.paid. Ignore the types that you do not know.")
    game = serializers.CharField()
    player = serializers.CharField(allow_null=True)
    display_name = serializers.CharField(allow_null=True)
    external_id = serializers.CharField(allow_null=True, help_text="Of a player whom your server made.")
    timestamp = serializers.DateTimeField()
    data = serializers.DictField(  # type: ignore[assignment]
        help_text="Where goods moved: `kind`, `source`, `note`, the journal's `entry`, and signed `changes`."
    )


def events_json(game: Game, events: Sequence[GameEvent]) -> list[dict[str, Any]]:
    """Describe numbered events, in a count of queries that does not grow with them."""
    of_entries = _entries_data(game, [event.entry for event in events if event.entry])
    linked = _linked_ids(game, [event.wallet.user for event in events if event.wallet])
    return [
        {
            "id": event.number,
            "type": event.type,
            "game": game.slug,
            **player_json(event.wallet.user if event.wallet else None, linked),
            "timestamp": event.at.isoformat(),
            "data": of_entries[event.entry_id] if event.entry_id else event.data,
        }
        for event in events
    ]


def _linked_ids(game: Game, users: list[User]) -> dict[int, str]:
    """Return the game's own ids for those site accounts that have taken over one of its players."""
    linked = game.own_players.filter(
        linked_account__in={user.pk for user in users if not user.is_server_owned}
    )
    return {pk: known for pk, known in linked.values_list("linked_account", "external_id") if pk}


def player_json(user: User | None, linked_ids: dict[int, str] | None = None) -> dict[str, str | None]:
    if user is None:
        return {"player": None, "display_name": None, "external_id": None}
    external_id = user.external_id or (linked_ids or {}).get(user.pk)
    return {"player": user.username, "display_name": user.shown_name, "external_id": external_id}


def _entries_data(game: Game, entries: list[JournalEntry]) -> dict[int, dict[str, Any]]:
    sources = defaultdict(set)
    for entry in entries:
        sources[entry.kind].add(entry.source_id)
    details = {
        kind: read(sources[kind])
        for module in feature_modules("event_details")
        for kind, read in module.DETAILS.items()
        if kind in sources
    }
    return {
        entry.pk: {
            **details.get(entry.kind, {}).get(entry.source_id, {}),
            "entry": entry.pk,
            "kind": entry.kind,
            "source": entry.source_id,
            "note": entry.note,
            "changes": changes,
        }
        for entry, changes in zip(entries, changes_in(game, entries), strict=True)
    }
