"""Makes and revokes a game's server keys."""

from collections.abc import Iterable

from django.utils.translation import gettext as _

from accounts.models import User
from collecting.editing import editing
from collecting.models.games import Game, Role, ServerKey


def issue_server_key(game: Game, by: User, name: str, scopes: Iterable[str] = ()) -> tuple[ServerKey, str]:
    """Make a key, and return it with its secret. Its scopes never change."""
    with editing(game, by):
        game.changes.create(by=by, summary=_("Made the server key “%s”") % name, role=Role.OWNER)
        return ServerKey.issue(game=game, name=name, scopes=sorted(set(scopes)))


def revoke_server_key(key: ServerKey, by: User) -> None:
    """Delete a key, which also ends the tokens, links and sessions that it gave to players."""
    with editing(key.game, by):
        key.game.changes.create(by=by, summary=_("Revoked the server key “%s”") % key.name, role=Role.OWNER)
        key.delete()
