"""REST routes for games, their parts, and wallets."""
