"""The shop as a player sees it: packs, contents, the reveal, history and the wallet."""
