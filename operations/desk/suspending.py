"""Suspends a player from one game, and lifts that. `collecting.suspensions` enforces it."""

from datetime import datetime

from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext as _

from accounts.models import User
from collecting.ledger import lock_wallet
from collecting.members.changes import log_support
from collecting.models import Game, Suspension, Wallet
from collecting.suspensions import in_force
from guards.refusals import Forbidden, Invalid
from guards.transactions import action
from matches.duels import playing


@action()
def suspend(
    game: Game, player: User, by: User, *, reason: str, ends_at: datetime | None = None
) -> Suspension:
    """Suspend a player, or change their suspension. They leave any duel, so that no rival waits for them."""
    _require_authority(game, player, by)
    if player.pk == game.owner_id:
        raise Invalid(_("The game's owner cannot be suspended."))
    if ends_at and ends_at <= timezone.now():
        raise Invalid(_("That time has passed."), "ends_at")
    # A duel is locked before its players' wallets.
    wallet = Wallet.objects.filter(game=game, user=player).select_related("game").first()
    if wallet and (duel := playing.current_duel(wallet)):
        playing.leave(wallet, duel.pk)
    wallet = lock_wallet(game, player, entering=False)
    Suspension.objects.filter(wallet=wallet).delete()
    summary = _("Suspended %(player)s until %(end)s") if ends_at else _("Suspended %(player)s")
    end = ends_at and date_format(timezone.localtime(ends_at), "j M Y, H:i T")
    log_support(game, by, summary % {"player": player.shown_name, "end": end}, player, reason)
    return Suspension.objects.create(wallet=wallet, reason=reason, ends_at=ends_at, by=by)


@action()
def lift(game: Game, player: User, by: User) -> None:
    """End a player's suspension, if they have one."""
    _require_authority(game, player, by)
    if in_force().filter(wallet__game=game, wallet__user=player).delete()[0]:
        log_support(game, by, _("Lifted the suspension of %s") % player.shown_name, player)


def _require_authority(game: Game, player: User, by: User) -> None:
    if game.role_of(player) and not game.is_run_by(by):
        raise Forbidden(_("Only the owner may suspend a member of the game, or lift that."))
