"""Collections for tests, filled through real grants."""

from collecting import holdings
from collecting.ledger import wallet_of
from shop.granting import grant

API = "/api/v1/games/ember/"
PRICED = [
    {"name": "Common", "percent": 80, "refund": 1, "craft_cost": 10},
    {"name": "Rare", "percent": 20, "colour": "#3b82f6", "refund": 5, "craft_cost": 40, "max_copies": 3},
]


def give(game, user, **copies):
    """give(game, ann, c1=2, r1=1) returns her wallet."""
    for code, quantity in copies.items():
        grant(game, user, by=None, card=code, quantity=quantity)
    return wallet_of(game, user)


def standing(game, user):
    """The player's balance and copies."""
    wallet = wallet_of(game, user)
    return wallet.balance, holdings.owned(wallet)
