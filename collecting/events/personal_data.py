"""What the feed holds about a person. Events of the journal are exported as the journal."""

from django.db.models import Q

from accounts.personal_tables import PersonalTable
from collecting.events.models import GameEvent

# Kept, under no name, so that no reader of the feed finds a gap.
TABLES = [PersonalTable(GameEvent, "wallet", "events", "type data at", erased=False, where=Q(entry=None))]
