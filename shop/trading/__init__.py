"""Trades between players: offers, the board, matching by wishlist, and the creator's rules for them."""
