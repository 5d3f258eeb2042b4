"""Cards and decks for other programs: Tabletop Simulator, Cockatrice, and whatever shows a JPEG."""
