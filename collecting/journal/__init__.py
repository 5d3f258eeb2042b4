"""The journal: the one way in which currency, cards and sealed packs move, and the record of it."""
