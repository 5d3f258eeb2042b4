"""Buying, granting, opening and crafting."""
