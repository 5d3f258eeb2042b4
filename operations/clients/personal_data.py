"""What the links of a server-owned player hold about them."""

from accounts.personal_tables import PersonalTable
from operations.clients.models import PlayerLink

TABLES = [PersonalTable(PlayerLink, "player", "links", "name created_at expires_at used", erased=True)]
