"""How many games, cards, pictures and webhooks one account may have."""
