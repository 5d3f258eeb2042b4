"""Deletes an account. The person goes; their journal and packs stay, under no name, so the audit is whole."""

from functools import partial
from typing import Any

from django.db import connection, transaction
from django.db.models import Model
from django.db.models.signals import post_save
from django.http import HttpRequest
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from rest_framework.request import Request

from accounts.models import User
from accounts.personal_tables import DELETED, PersonalTable, nameless, personal_tables
from collecting.editing.games import delete_game
from collecting.models import Wallet
from guards import rates
from guards.features import feature_modules
from guards.refusals import Forbidden, Invalid, Refusal, Unauthenticated
from guards.transactions import action
from guards.working_copies import again_on_landing


class OwnsGames(Refusal):
    code = "owns_games"


class AccountDeleted(Unauthenticated):
    default_detail = gettext_lazy("This account has been deleted.")


def has_password(user: User) -> bool:
    return bool(user.password) and user.has_usable_password()


def require_confirmation(request: HttpRequest | Request, user: User, username: str, password: str) -> None:
    """Require the account's name and any password, so that a stolen token or open browser is not enough."""
    if username.casefold() != user.username.casefold():
        raise Invalid(_("That is not the name of this account."), "username")
    if has_password(user):
        rates.spend_password_try(request, f"user:{user.pk}")
        if not user.check_password(password):
            raise Invalid(_("That is not the password of this account."), "password")


@action()
def delete_account(user: User, *, delete_games: bool = False) -> None:
    """Erase the person from every feature's tables, and leave a nameless account that cannot sign in."""
    administrators = User.objects.filter(is_superuser=True, is_active=True).order_by("pk")
    if user.is_superuser and len(administrators.select_for_update(no_key=True)) == 1:
        raise Forbidden(_("You are this site's only administrator. Appoint another first."))
    User.objects.select_for_update(no_key=True).get(pk=user.pk)  # see _refuse_late_write
    games = list(user.games.order_by("pk"))
    if games and not delete_games:
        raise OwnsGames(
            _("Your games would be deleted too, for all their players: %s. Say that you mean this.")
            % ", ".join(game.name for game in games),
            games=[game.slug for game in games],
        )
    for module in reversed(feature_modules("personal_data")):
        if hasattr(module, "leave"):
            module.leave(user)
    for game in games:
        delete_game(game, user)
    for table in personal_tables():
        if table.erased:
            table.rows_of(user).delete()
    nameless(user.pk).save(force_update=True)


def guard_against_late_writes() -> None:
    """Keep a request that began before an account's deletion from leaving new rows in its name."""
    for table in personal_tables():
        if table.erased or table.ended:
            post_save.connect(partial(_refuse_late_write, table), table.model, weak=False)


def _refuse_late_write(table: PersonalTable, instance: Model, created: bool, **signal: Any) -> None:
    """Lock the new row's account. Either a deletion waits and then finds the row, or it came first."""
    if not created or (linked := getattr(instance, f"{table.link}_id")) is None:
        return
    account = User.objects.filter(
        pk__in=Wallet.objects.filter(pk=linked).values("user") if table.of_wallet else [linked]
    )
    with transaction.atomic(savepoint=False):
        user_id, name = account.select_for_update(no_key=True).values_list("pk", "username").get()
    if name.startswith(DELETED):
        if not connection.in_atomic_block:
            instance.delete()
        raise AccountDeleted
    again_on_landing(partial(_require_account, user_id))


def _require_account(user_id: int) -> None:
    if User.objects.filter(pk=user_id, username__startswith=DELETED).exists():
        raise AccountDeleted
