"""The game that fault runs and the economy's tests play, as game-file keys."""

STARTING_BALANCE = 100
MAX_COPIES = 2
COST = {"standard": 10, "box": 25}
PACKS_IN_BOX = 3
REWARD = {"win": 30, "lose": 7}
REFUND = {"Common": 1, "Rare": 4}
CRAFT_COST = {"Common": 5, "Rare": 20}
RARITY = {f"c{n}": "Common" for n in range(1, 9)} | {f"r{n}": "Rare" for n in range(1, 5)}

ECONOMY = {
    "format": 1,
    "slug": "ember",
    "name": "Ember",
    "published": True,
    "starting_balance": STARTING_BALANCE,
    "max_copies": MAX_COPIES,
    "rewards": {f"{outcome}_vs_{foe}": pay for outcome, pay in REWARD.items() for foe in ("ai", "players")},
    "rarities": [
        {"name": name, "percent": percent, "refund": REFUND[name], "craft_cost": CRAFT_COST[name]}
        for name, percent in (("Common", 80), ("Rare", 20))
    ],
    "cards": [{"code": code, "name": f"Card {code}", "rarity": rarity} for code, rarity in RARITY.items()],
    "decks": [{"code": "rares", "name": "Rares", "cards": {"r1": 1}}],
    "packs": [
        {
            "slug": "standard",
            "name": "Standard Pack",
            "cost": COST["standard"],
            "size": 5,
            "pity": [{"tiers": ["Rare"], "within": 3}],
        }
    ],
    "boxes": [{"slug": "box", "name": "Box", "cost": COST["box"], "pack": "standard", "count": PACKS_IN_BOX}],
}
