from django.utils.translation import gettext as _

from accounts.models import User
from collecting.editing import editing
from collecting.models import Game, ServerKey


def issue_server_key(game: Game, by: User, name: str) -> tuple[ServerKey, str]:
    with editing(game, by) as edit:
        edit.note(_("Made the server key “%s”") % name)
        return ServerKey.issue(game=game, name=name)


def revoke_server_key(key: ServerKey, by: User) -> None:
    with editing(key.game, by) as edit:
        edit.note(_("Revoked the server key “%s”") % key.name)
        key.delete()
