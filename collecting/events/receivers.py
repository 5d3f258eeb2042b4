"""Turns what the journal writes into events."""

from typing import Any

from django.dispatch import receiver

from collecting.events.emitting import emit_entries
from collecting.journal.transfers import transferred
from collecting.models import JournalEntry


@receiver(transferred)
def add_to_feed(entries: list[JournalEntry], **signal: Any) -> None:
    emit_entries(entries)
