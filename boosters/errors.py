"""Why a pack cannot be dealt."""


class InvalidPack(ValueError):
    """The pack cannot be dealt. The message names the pack, the cause and the figure."""


class DraftPack(InvalidPack):
    """The pack is unfinished: it may be saved, but not sold or opened."""


class OutOfReach(Exception):
    """Working a figure out exactly would take too long."""
