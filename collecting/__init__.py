"""Games and their cards, rarities and pack types; wallets and collections."""
