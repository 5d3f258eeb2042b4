"""Says whether a player is suspended from a game.

`GameEndpoint` and `game_page` refuse a suspended player's every write, so a feature built on them is covered.
It asks `is_suspended` only about somebody else, such as the other side of a trade.
"""

from django.contrib.auth.models import AnonymousUser
from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext as _

from accounts.models import User
from collecting.models import Game
from collecting.models.suspensions import Suspension
from guards.refusals import Refusal


class Suspended(Refusal):
    status, code = 403, "suspended"


def in_force() -> QuerySet[Suspension]:
    """Return the suspensions that have not ended, in all games."""
    return Suspension.objects.filter(Q(ends_at=None) | Q(ends_at__gt=timezone.now()))


def suspension_of(game: Game, user: User | AnonymousUser) -> Suspension | None:
    """Return the user's suspension from this game, if one is in force."""
    return in_force().filter(wallet__game=game, wallet__user=user).first() if user.is_authenticated else None


def is_suspended(game: Game, user: User | AnonymousUser) -> bool:
    """Say whether the user is suspended from this game now."""
    return suspension_of(game, user) is not None


def refuse_suspended(game: Game, user: User | AnonymousUser) -> None:
    """Refuse a suspended player, and tell them why and for how long."""
    if user.pk is None or (game.fetched_for == user.pk and not game.reader_is_suspended):
        return
    if (suspension := suspension_of(game, user)) is None:
        return
    detail = _("You are suspended from this game. The reason: %(reason)s")
    end = suspension.ends_at and timezone.localtime(suspension.ends_at)
    if end:
        detail = _("You are suspended from this game until %(end)s. The reason: %(reason)s")
    raise Suspended(
        detail % {"reason": suspension.reason, "end": end and date_format(end, "j M Y, H:i T")},
        reason=suspension.reason,
        ends_at=end and end.isoformat(),
    )


def refuse_suspended_member(game: Game, user: User | AnonymousUser) -> None:
    """Refuse a write that a suspended member makes in their role. Whoever may lift a suspension passes."""
    if not game.is_run_by(user):
        refuse_suspended(game, user)
