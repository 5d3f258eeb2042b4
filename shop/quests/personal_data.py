"""What quests hold about a player. It outlives their account, since the journal names it."""

from accounts.personal_tables import PersonalTable
from shop.quests.models import QuestProgress

COLUMNS = "period progress done_at paid_at"
TABLES = [PersonalTable(QuestProgress, "wallet", "quests", COLUMNS, {"slug": "quest__slug"}, erased=False)]
