from django.utils.translation import gettext as _

from accounts.models import User
from guards.refusals import Invalid


def find_player(name: str, field: str = "player", *, active_only: bool = True) -> User:
    """Find the account of that name, in any letter case."""
    player = User.objects.filter(username__iexact=name).first()
    if player is None or (active_only and not player.is_active):
        raise Invalid(_("There is no account named “%s”.") % name, field)
    return player
