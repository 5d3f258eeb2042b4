"""Who is let into a game that is played by invitation. `Game.is_visible_to` reads the result."""
