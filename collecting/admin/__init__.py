"""The creator's side: the admin site, and the editors for a game and its parts."""
