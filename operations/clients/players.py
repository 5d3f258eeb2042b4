"""Makes and erases a game's own players, and gives them tokens."""

import secrets
from datetime import timedelta

from django.contrib.auth.hashers import make_password
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Scope, Token, User
from collecting.api.vouching import vouched_player
from collecting.ledger import wallet_of
from collecting.models import Game, ServerKey, Wallet
from guards.refusals import Forbidden
from guards.transactions import action
from operations.account.deleting import delete_account

NAME_PREFIX = "player~"  # no name that a person can choose holds a "~"


def new_name() -> str:
    return NAME_PREFIX + secrets.token_hex(8)


@action()
def make_player(game: Game, external_id: str, display_name: str = "") -> tuple[Wallet, bool]:
    """Find or make the player with the game's own id. Return their wallet, and whether they are new."""
    name = new_name()
    player, new = User.objects.select_for_update(no_key=True).get_or_create(
        home_game=game,
        external_id=external_id,
        defaults={
            "username": name,
            "display_name": display_name or _("Player %s") % name[-4:],
            "password": make_password(None),
        },
    )
    if display_name and display_name != player.display_name:
        player.display_name = display_name
        player.save(update_fields=["display_name"])
    return wallet_of(game, player.linked_account or player), new


def own_player(game: Game, name: str) -> User:
    """Find a server-owned player of this game, and refuse a site account."""
    player = vouched_player(game, name)
    if not player.is_server_owned:
        raise Forbidden(_("“%s” is a site account. That is only for players whom your server made.") % name)
    return player


@action()
def erase_player(game: Game, name: str) -> None:
    """Erase what the game's server told us of a player. A linked site account keeps what it has."""
    player = vouched_player(game, name)
    if linked := player.linked_players.filter(home_game=game).first():
        player.tokens.filter(server_key__game=game).delete()
    delete_account(linked or own_player(game, name))


@action()
def issue_player_token(key: ServerKey, name: str, expires_in: int) -> tuple[Token, str]:
    """Make a token for playing the key's game as this player, and return it with its secret."""
    return Token.issue(
        user=vouched_player(key.game, name),
        name=key.game.name[:100],
        scope=Scope.PLAY,
        game=key.game,
        server_key=key,
        expires_at=timezone.now() + timedelta(seconds=expires_in),
    )
