"""What the shop holds about a player. All of it outlives their account, under no name, as the books do."""

from django.db.models import Q

from accounts.personal_tables import Mention, PersonalTable, Row
from boosters.receipts import commitment
from shop.models import Craft, Grant, Opening, Purchase, Sealed

PRODUCT = {"pack": "pack_type__slug", "box": "box__slug"}
CARD = {"card": "card__code"}


def _with_seed_hashed(sealed: Row) -> Row:
    return sealed | {"commitment": None if sealed["box"] else commitment(sealed["commitment"])}


TABLES = [
    PersonalTable(
        Sealed,
        "wallet",
        "sealed",
        "id created_at",
        {**PRODUCT, "commitment": "secret_seed"},
        erased=False,
        where=Q(opened_at=None),
        present=_with_seed_hashed,
    ),
    PersonalTable(
        Opening,
        "wallet",
        "openings",
        "id opened_at cards client_seed state",
        {"pack": "pack_slug", "server_seed": "sealed__secret_seed", "recipe_hash": "recipe_digest"},
        erased=False,
    ),
    PersonalTable(
        Purchase, "wallet", "purchases", "quantity cost currency created_at", PRODUCT, erased=False
    ),
    PersonalTable(
        Grant, "wallet", "grants", "currency quantity goods reason created_at", PRODUCT | CARD, erased=False
    ),
    PersonalTable(Craft, "wallet", "crafts", "copies amount created_at", CARD, erased=False),
    Mention(Grant, "by"),
]
