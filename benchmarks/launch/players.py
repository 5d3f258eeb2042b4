"""Divides a benchmark site's first thousand players, so that one kind of load leaves another's alone."""

READERS = range(100)  # only load pages, so each keeps exactly its seeded history
VISITORS = range(100, 300)
OPENERS = range(300, 1000)
PAST_OPENINGS = 100  # of every player
# Each opener's sealed packs, by how many a request opens. The ids go round the openers, a request at a time.
STOCK = {1: 100, 100: 300}


def first_sealed(players: int, at_a_time: int) -> int:
    """Return the id of the first sealed pack of a stock, on a site with so many players."""
    return players * PAST_OPENINGS + 1 + (STOCK[1] * len(OPENERS) if at_a_time > 1 else 0)
