"""Finished matches and their rewards, whether a game server reported them or they were duels here."""
