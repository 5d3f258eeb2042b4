"""What gift codes hold about a player. A redemption outlives their account, so that a code stays used."""

from accounts.personal_tables import PersonalTable
from shop.giftcodes.models import Redemption

GIFT = {"code": "code__code", "name": "code__batch__name"}
TABLES = [PersonalTable(Redemption, "wallet", "redemptions", "created_at", GIFT, erased=False)]
