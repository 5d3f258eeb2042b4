"""Readers of card lists: bytes in, a card list out. Plain Python, with no database."""
