"""What inboxes hold about a person."""

from accounts.personal_tables import PersonalTable
from collecting.inbox.models import AnnouncementsRead, Notice

TABLES = [
    PersonalTable(Notice, "wallet", "inbox", "kind title text at read", erased=True),
    PersonalTable(Notice, "sender", "notices_sent", "kind title text at", erased=True),
    PersonalTable(AnnouncementsRead, "wallet", "announcements_read", "up_to", erased=True),
]
