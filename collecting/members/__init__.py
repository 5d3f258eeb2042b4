"""The people who run a game: its owner, designers and support staff."""
