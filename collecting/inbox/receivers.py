"""Turns what the journal writes into notices."""

from typing import Any

from django.dispatch import receiver

from collecting.inbox.posting import notify_of_entries
from collecting.journal.transfers import transferred
from collecting.models import JournalEntry


@receiver(transferred)
def add_to_inbox(entries: list[JournalEntry], **signal: Any) -> None:
    notify_of_entries(entries)
