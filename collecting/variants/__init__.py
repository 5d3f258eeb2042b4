"""Foils, alternate arts and reprints: cards that belong to a base card.

`collecting.editing.variants` keeps them in step with their bases, and `boosters.upgrades` deals them.
"""
