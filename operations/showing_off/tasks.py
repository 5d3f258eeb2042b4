from guards.background import long_task, schedule
from operations.showing_off.scores import large_games, renew_tally


@long_task
def renew_tallies() -> None:
    """Bring the leaderboards of every large game up to date."""
    for game in large_games():
        renew_tally(game)


schedule(renew_tallies, 60)
