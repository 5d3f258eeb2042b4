"""Bounds, far above real use, that keep compiling, dealing and odds quick for every saved pack."""

CARDS_PER_PACK = 200
TIERS = 500
RULES = 50
LAYOUTS = 1_000
SLOTS_PER_LAYOUT = 200
SLOT_WEIGHTS = 20_000  # over all of a pack's layouts
ENTRIES_PER_TIER = 50_000
POOL_CARDS = 100_000
TIER_CARDS = 300_000  # over all of a pack's entries
UPGRADES = 50
PITY_RULES = 10
PITY_PACKS = 10_000
BOOST_WORK = 2_000_000
WEIGHT = 10**13
WEIGHT_BITS = 1_000  # of a tier's total, once its decks share one denominator
TEXT = 200
