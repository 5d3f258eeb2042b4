"""What offers hold about a player. A purchase outlives their account, so that a stock stays sold."""

from accounts.personal_tables import PersonalTable
from shop.offers.models import OfferPurchase

COLUMNS = "quantity cost currency number created_at"
TABLES = [
    PersonalTable(OfferPurchase, "wallet", "offers_bought", COLUMNS, {"slug": "offer__slug"}, erased=False)
]
