"""What a player has chosen to show."""

from accounts.personal_tables import PersonalTable
from operations.showing_off.models import Profile, SharedLink

CHOICES = "public shows_binder showcase on_leaderboards in_rare_pulls"
TABLES = [
    PersonalTable(Profile, "wallet", "profile", CHOICES, erased=True),
    PersonalTable(SharedLink, "wallet", "shared_links", "key opening deck created_at", erased=True),
]
