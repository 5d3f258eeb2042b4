from django.db.models import Q

from accounts.personal_tables import PersonalTable
from collecting.models import Quota

FIGURES = "games cards storage_mb webhooks"
UNSET = Q(**{f"{name}__isnull": True for name in FIGURES.split()})
TABLES = [PersonalTable(Quota, "user", "quotas", FIGURES, erased=True, where=~UNSET)]
