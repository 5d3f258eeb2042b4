"""Sends a game's events to its own server or to Discord, as Standard Webhooks."""
