"""Finds players by name, and names them for people.

`user.username` is the NAME in REST, forms and addresses: look it up with `find_player(name, game=game)`.
What people read is `user.shown_name`, or `shown_name("wallet__user")` in a query.
"""

from django.db.models import CharField, Model, Value
from django.db.models.functions import Coalesce, NullIf
from django.utils.translation import gettext as _

from accounts.models import User
from guards.refusals import Invalid


def find_player(
    name: str, field: str = "player", *, active_only: bool = True, game: Model | None = None
) -> User:
    """Find the site account of that name, in any letter case, or one of `game`'s server-owned players.

    The name of a server-owned player who has been linked leads to their site account.
    """
    player = User.objects.filter(username__iexact=name).first()
    if player and player.is_server_owned:
        player = (player.linked_account or player) if game and player.home_game_id == game.pk else None
    if player is None or (active_only and not player.is_active):
        raise Invalid(_("There is no account named “%s”.") % name, field)
    return player


def shown_name(user: str) -> Coalesce:
    """Return `User.shown_name` as a query expression, for the user that the lookup leads to."""
    return Coalesce(NullIf(f"{user}__display_name", Value("")), f"{user}__username", output_field=CharField())
