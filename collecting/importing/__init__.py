"""Brings card lists, whole products and zips of art into a game."""
