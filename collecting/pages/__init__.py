"""The front page, a game's own page, and the form that creates a game."""
