"""Setting up the shop's pages."""

from shop.granting import grant

PACKS = "/games/ember/packs/"
LOOKS = [
    {"name": "Common", "percent": 80, "refund": 2, "max_copies": 2},
    {"name": "Rare", "percent": 15, "colour": "#3b82f6", "reveal": "special"},
    {"name": "Mythic", "percent": 5, "colour": "#f97316", "reveal": "epic", "finish": "holographic"},
]
# One card of each rarity, so the pack below is always the same five cards, dealt best first.
THREE_CARDS = [
    {"code": "imp", "name": "<script>Imp", "rarity": "Common", "flavour": "Mostly harmless."},
    {"code": "owl", "name": "Owl", "rarity": "Rare"},
    {"code": "sun", "name": "Sun", "rarity": "Mythic"},
]
SURE_PACK = {
    "slug": "sure",
    "name": "Sure Pack",
    "cost": 10,
    "colour": "#facc15",
    "size": 5,
    "tiers": [
        {"name": rarity, "always": count, "entries": [{"rarity": rarity}]}
        for rarity, count in (("Mythic", 1), ("Rare", 1), ("Common", 3))
    ],
}
SURE_GAME = {
    "rarities": LOOKS,
    "cards": THREE_CARDS,
    "packs": [SURE_PACK],
    "boxes": [{"slug": "box", "name": "Crate", "cost": 25, "pack": "sure", "count": 3}],
    "starting_balance": 55,
}


def give(game, user, quantity=1, pack="sure"):
    """Grants sealed packs, and returns the wallet."""
    return grant(game, user, by=None, pack=pack, quantity=quantity)[1]


def still_sealed(wallet):
    return wallet.sealed.filter(opened_at=None).count()
