"""Formats that describe a whole product: its cards, and the boosters that deal them."""
