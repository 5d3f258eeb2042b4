from django.utils.translation import gettext as _

from accounts.models import User
from guards.refusals import Invalid


def find_player(name: str, field: str = "player") -> User:
    """The active account of that name, in any letter case."""
    player = User.objects.filter(username__iexact=name, is_active=True).first()
    if player is None:
        raise Invalid(_("There is no account named “%s”.") % name, field)
    return player
