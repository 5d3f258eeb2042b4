"""What each feature adds to the fault run. Every module in this folder is read, and may define:

GAME_KEYS          keys of the game file that the feature needs. A list is added to the one that is there.
ENV                variables for the site's environment
around(cast, ask)  a context manager that is entered before the clients start, and left after `finish`.
                   `ask(token, route, body=None)` gives JSON.
ACTIONS            {function: weight}, beside the shop's 100. `function(client)` acts through `client.post`
                   and notes the answer in the books, under that player's lock. `client.cast` has the
                   other players and the server's and owner's tokens.
finish(cast, ask)  runs after the last action and before the books are compared. It waits for the feature's
                   work, brings the books up to date, and asserts the rest.
"""

import pkgutil
from functools import cache
from importlib import import_module


@cache
def features():
    return [import_module(f"{__name__}.{module.name}") for module in pkgutil.iter_modules(__path__)]


def actions():
    """Join the features' actions."""
    return {act: weight for feature in features() for act, weight in getattr(feature, "ACTIONS", {}).items()}


def with_game_keys(game_file):
    """Return the game file with what the features need in it."""
    for feature in features():
        for key, value in getattr(feature, "GAME_KEYS", {}).items():
            game_file = game_file | {
                key: game_file.get(key, []) + value if isinstance(value, list) else value
            }
    return game_file
