"""The one rule for how far a game's token or sign-in link reaches.

It reaches the addresses of that game's players and no others, so a new route is closed to it unless it lies
under one of these. There its user is confined (`User.is_confined`), and has no role whoever they are.
"""

GAME_ROOTS = ("/games/", "/api/v1/games/", "/events/games/")


def is_within_game(path: str, slug: str) -> bool:
    """Say whether a path is one of that game's pages, REST routes or streams."""
    return path.startswith(tuple(f"{root}{slug}/" for root in GAME_ROOTS))
