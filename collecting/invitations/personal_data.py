"""What invitations hold about a player."""

from accounts.personal_tables import PersonalTable
from collecting.invitations.models import Admission

GAME = {"game": "game__slug"}
TABLES = [PersonalTable(Admission, "user", "invited_to", "created_at removed_at", GAME, erased=True)]
