"""Quests: goods for doing something, each day, each week or once."""
