"""What each feature tells the neighbours' walk. Every module in this folder is read, and may define:

add_things(things)   makes the feature's rows in `things.game` for `things.wallet`, and notes ids on `things`.
                     Name what a neighbour must not read f"{PRIVATE} word".
NAMES                {"word/parameter": text}: what <parameter> stands for in a route, after that word
IDS                  {"word/parameter": attribute of things}: likewise
EXAMPLES             {start of a route that is a regular expression: an address}
FIELDS               {member of a REST body: a value that is accepted, or a function of things}
BODIES               {(method, end of a route): the whole body, or a function of things}
LEAD_NOWHERE         ends of addresses that are a 404 for everybody
DESIGN_MODELS        names of models that a designer may change, and support may not
DESIGN_WORDS         words after PRIVATE that a designer may read, and support may not
OWNER_MODELS, OWNER_WORDS    likewise, for what is neither's

Whatever else is private is taken to be a player's, which support may see and a designer may not.
"""

import pkgutil
from functools import cache
from importlib import import_module

PRIVATE = "qqprivate"  # in the name of everything that a neighbour must not read


@cache
def features():
    return [import_module(f"{__name__}.{module.name}") for module in pkgutil.iter_modules(__path__)]


def merged(name):
    """Join the features' dictionaries of this name."""
    return {key: value for feature in features() for key, value in getattr(feature, name, {}).items()}


def listed(name):
    """Join the features' lists of this name."""
    return tuple(item for feature in features() for item in getattr(feature, name, ()))


def for_things(value, things):
    return value(things) if callable(value) else value
