"""Adds and removes a game's members, and hands the game over."""

from django.db import transaction
from django.utils.translation import gettext as _

from accounts.models import User
from collecting.models.games import Change, Game, Member, Role, new_revision
from collecting.quotas.checking import require_room_for_game
from guards.refusals import Forbidden, Invalid, NotFound

MAX_MEMBERS = 100


@transaction.atomic
def set_role(game: Game, user: User, role: str, by: User) -> tuple[Member, bool]:
    """Make the user a designer or support, or change their role. Return the member, and whether it is new."""
    _lock(game, user)
    require_owner(game, by)
    if user.pk == game.owner_id:
        raise Invalid(_("%s owns the game, and so has every role.") % user.username, "name")
    member = game.members.filter(user=user).first() or Member(game=game, user=user)
    new = member.pk is None
    if new and game.members.count() >= MAX_MEMBERS:
        raise Invalid(_("A game may have %d members.") % MAX_MEMBERS)
    if member.role != role:
        summary = _("Added the member %s") if new else _("Changed the role of %s")
        _log(game, by, summary % user.username, user, member.role, role)
        member.role = role
        member.save()
    return member, new


@transaction.atomic
def remove_member(game: Game, name: str, by: User) -> None:
    """Take a member out of the game. The owner may remove anyone, and a member may leave."""
    _lock(game)
    if name.casefold() != by.username.casefold():
        require_owner(game, by)
    if name.casefold() == game.owner.username.casefold():
        raise Invalid(_("The owner cannot leave. Hand the game over first."), "name")
    if (member := find_member(game, name)) is None:
        raise NotFound(_("“%s” is not a member of this game.") % name)
    _log(game, by, _("Removed the member %s") % member.user.username, member.user, member.role, "")
    member.delete()


@transaction.atomic
def hand_over(game: Game, to: str, by: User, stay_as: str | None = None) -> None:
    """Make a member the owner. The former owner stays in the role given, or leaves."""
    heir = find_member(game, to)
    _lock(game, heir.user if heir else None)
    require_owner(game, by)
    if heir is None or not Member.objects.filter(pk=heir.pk).delete()[0]:
        raise Invalid(_("“%s” is not a member of this game. Add them first.") % to, "to")
    if stay_as:
        Member.objects.create(game=game, user_id=game.owner_id, role=stay_as)
    _log(game, by, _("Handed the game over to %s") % heir.user.username, heir.user, heir.role, "owner")
    Game.objects.filter(pk=game.pk).update(owner=heir.user, revision=(revision := new_revision()))
    require_room_for_game(game)
    game.owner, game.revision = heir.user, revision


def find_member(game: Game, name: str) -> Member | None:
    return game.members.select_related("user").filter(user__username__iexact=name).first()


def forget_member(user: User) -> None:
    """End a deleted account's memberships, and take its name out of the games' logs."""
    user.memberships.all().delete()
    Change.objects.filter(about=user).update(summary=_("A change to an account that was since deleted"))


def _lock(game: Game, user: User | None = None) -> None:
    """Lock the account that gets a role, then the game, and read afresh who owns the game."""
    if user and not User.objects.select_for_update(no_key=True).filter(pk=user.pk, is_active=True):
        raise Invalid(_("There is no account named “%s”.") % user.username, "name")
    if (locked := Game.objects.select_for_update(no_key=True).filter(pk=game.pk).first()) is None:
        raise NotFound
    game.owner = locked.owner


def require_owner(game: Game, by: User) -> None:
    if not game.is_run_by(by):
        raise Forbidden(_("Only the game's owner may do that."))


def _log(game: Game, by: User, summary: str, about: User, was: str, now: str) -> None:
    fields = {"role": [was, now]}
    Change.objects.create(game=game, by=by, summary=summary, fields=fields, role=Role.OWNER, about=about)
