"""Finds the player whom a game's server wants to act for."""

from django.utils.translation import gettext as _

from accounts.models import User
from accounts.players import find_player
from collecting.models import Game
from guards.refusals import Invalid, NotFound


def vouched_player(game: Game, name: str) -> User:
    """Find a player of this game, confined to it. A site account counts once it has a wallet here."""
    unknown = NotFound(_("This game has no player named “%s”.") % name)
    try:
        player = find_player(name, game=game)
    except Invalid as error:
        raise unknown from error
    if not (player.is_server_owned or player.wallets.filter(game=game).exists()):
        raise unknown
    player.confine(game.pk, vouched_for=True)
    return player
