"""A game's events, and how far its feed has got."""

from typing import Any

from django.core.serializers.json import DjangoJSONEncoder
from django.db import models
from django.db.models import Q
from django.utils import timezone

from collecting.models.fields import SHARED_ROW
from collecting.models.games import Game
from collecting.models.journal import KINDS, JournalEntry
from collecting.models.players import Wallet

_EMITTED_TYPES: dict[str, Any] = {}


def add_event_type(name: str, label: Any) -> str:
    """Declare a type for `emit`, so that webhooks can ask for it, and return its name."""
    _EMITTED_TYPES[name] = label
    return name


def event_types() -> list[str]:
    """List every type of event, the journal's and the emitted ones."""
    return sorted({kind.event for kind in KINDS.values()} | _EMITTED_TYPES.keys())


class GameEvent(models.Model):
    """Something that happened in a game. Its number, which readers know as its id, comes after its commit."""

    game = models.ForeignKey(Game, db_index=False, **SHARED_ROW)
    number = models.BigIntegerField(null=True)
    type = models.CharField(max_length=40)
    wallet = models.ForeignKey(Wallet, null=True, **SHARED_ROW)
    entry = models.ForeignKey(JournalEntry, null=True, db_index=False, **SHARED_ROW)
    data = models.JSONField(default=dict, encoder=DjangoJSONEncoder, help_text="Empty if it has an entry.")
    at = models.DateTimeField(default=timezone.now)

    class Meta:
        indexes = [models.Index(fields=["game", "id"], condition=Q(number=None), name="events_to_number")]
        constraints = [
            models.UniqueConstraint(
                fields=["game", "number"], condition=Q(number__isnull=False), name="one_game_event_per_number"
            )
        ]


class Feed(models.Model):
    """A game's counters. Only readers and the worker lock this row; no player's action does."""

    game = models.OneToOneField(Game, primary_key=True, **SHARED_ROW)
    numbered = models.BigIntegerField(default=0, help_text="The last number given out.")
    relayed = models.BigIntegerField(default=0, help_text="The last handed to webhooks and streams.")
    swept = models.BigIntegerField(default=0, help_text="The last deleted for its age.")
