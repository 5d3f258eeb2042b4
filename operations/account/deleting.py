"""Deletion removes the person. Their ledgers and packs stay, under no name, so the audit is whole."""

from allauth.account.models import EmailAddress
from django.contrib.admin.models import LogEntry
from django.contrib.contenttypes.models import ContentType
from django.http import HttpRequest
from django.utils.translation import gettext as _
from rest_framework.request import Request

from accounts.models import User
from collecting.editing.games import delete_game
from collecting.models import PlayerDeck, Wish
from guards import rates
from guards.refusals import Forbidden, Invalid, Refusal
from guards.transactions import action
from matches.duels.playing import current_duel, leave
from tabletop.hosting import close_table
from tabletop.models import Seat, Table
from tabletop.seating import vacate


class OwnsGames(Refusal):
    code = "owns_games"


def has_password(user: User) -> bool:
    return bool(user.password) and user.has_usable_password()


def require_confirmation(request: HttpRequest | Request, user: User, username: str, password: str) -> None:
    """A stolen token or an open browser is not enough to delete an account that has a password."""
    if username.casefold() != user.username.casefold():
        raise Invalid(_("That is not the name of this account."), "username")
    if has_password(user):
        rates.spend_password_try(request, f"user:{user.pk}")
        if not user.check_password(password):
            raise Invalid(_("That is not the password of this account."), "password")


@action()
def delete_account(user: User, *, delete_games: bool = False) -> None:
    administrators = User.objects.filter(is_superuser=True, is_active=True).order_by("pk")
    if user.is_superuser and len(administrators.select_for_update(no_key=True)) == 1:
        raise Forbidden(_("You are this site's only administrator. Appoint another first."))
    games = list(user.games.order_by("pk"))
    if games and not delete_games:
        raise OwnsGames(
            _("Your games would be deleted too, for all their players: %s. Say that you mean this.")
            % ", ".join(game.name for game in games),
            games=[game.slug for game in games],
        )
    _leave_play(user)
    for game in games:
        delete_game(game, user)
    _forget(user)


def _leave_play(user: User) -> None:
    for wallet in user.wallets.select_related("game").order_by("pk"):
        if duel := current_duel(wallet):
            leave(wallet, duel.pk)
    for table in Table.objects.current().filter(host=user):
        close_table(table, user)
    for seat in Seat.objects.filter(user=user, removed_under="", table__in=Table.objects.current()):
        vacate(seat, seat.pk)
    Seat.objects.filter(user=user).delete()
    Table.objects.filter(host=user).delete()


def _forget(user: User) -> None:
    for rows in (
        user.tokens.all(),
        EmailAddress.objects.filter(user=user),
        PlayerDeck.objects.filter(wallet__user=user),
        Wish.objects.filter(wallet__user=user),
        LogEntry.objects.filter(content_type=ContentType.objects.get_for_model(User), object_id=str(user.pk)),
    ):
        rows.delete()
    user.groups.clear()
    user.user_permissions.clear()
    # No name that a person can choose holds a "~". Without its password, every session of the account ends.
    nobody = User(pk=user.pk, username=f"deleted~{user.pk}", is_active=False)
    nobody.set_unusable_password()
    nobody.save(force_update=True)
