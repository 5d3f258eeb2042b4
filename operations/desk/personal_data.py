"""What the desk holds about a player. It outlives their account, under no name, as the journal does."""

from accounts.personal_tables import Mention, PersonalTable
from operations.desk.models import MassGrant, Removal, Share

TABLES = [
    PersonalTable(Removal, "wallet", "removals", "taken missing reason created_at", erased=False),
    Mention(Removal, "by"),
    Mention(MassGrant, "by"),
    Mention(MassGrant, "reversed_by"),
    Mention(Share, "wallet"),  # exported with their other grants
]
