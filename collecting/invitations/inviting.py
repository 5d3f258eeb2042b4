"""Makes and revokes invitations, lets players in and puts them out."""

from datetime import datetime

from django.db import transaction
from django.db.models import Count, F, Q, QuerySet
from django.dispatch import Signal
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from collecting.invitations.models import Admission, Invitation
from collecting.members.changes import log_support
from collecting.models import Game, Wallet
from collecting.models.games import Access
from guards.refusals import Invalid, NotFound
from guards.transactions import action

MAX_USES = 1_000_000

# Sent with a `game` in which somebody may have lost their place, so that their streams can be ended.
shut_out = Signal()


def announce_shut_out(game: Game) -> None:
    """Send `shut_out` once the transaction commits, if the game is by invitation."""
    if game.access == Access.INVITE:
        transaction.on_commit(lambda: shut_out.send(Game, game=game), robust=True)


def invitations_of(game: Game) -> QuerySet[Invitation]:
    """Return the game's invitations, each with the number of `players` who are in by it."""
    return game.invitations.annotate(players=Count("admissions", filter=Q(admissions__removed_at=None)))


def admitted(game: Game) -> QuerySet[Admission]:
    """Return the admissions that are in force."""
    return game.admissions.filter(removed_at=None).select_related("user", "invitation")


def outsiders(game: Game) -> QuerySet[Wallet]:
    """Return the wallets of those who would need an invitation, and have none."""
    inside = Q(user__in=admitted(game).values("user")) | Q(user__in=game.members.values("user"))
    inside |= Q(user=game.owner_id) | Q(user__home_game=game) | Q(user__is_superuser=True)
    inside |= Q(user__in=game.own_players.exclude(linked_account=None).values("linked_account"))
    return Wallet.objects.filter(game=game, user__is_active=True).exclude(inside)


def never_invited(game: Game) -> QuerySet[Wallet]:
    """Return the wallets of those who played without an invitation, and were never put out."""
    return outsiders(game).filter(entered=True).exclude(user__in=game.admissions.values("user"))


@action()
def invite(
    game: Game, by: User | None, name: str = "", uses: int | None = None, expires_at: datetime | None = None
) -> Invitation:
    """Make a link that lets people in."""
    if expires_at and expires_at <= timezone.now():
        raise Invalid(_("That time has passed."), "expires_at")
    invitation = game.invitations.create(name=name, uses=uses, expires_at=expires_at)
    _log(game, by, _("Made invitation %d") % invitation.pk)
    return invitation


@action()
def revoke(game: Game, pk: int, by: User | None, keep_players: bool = False) -> None:
    """Stop an invitation's link for good, and put out those who came by it unless they are to be kept."""
    invitation = game.invitations.select_for_update().filter(pk=pk).first()
    if invitation is None:
        raise NotFound(_("This game has no such invitation."))
    if invitation.revoked_at is None:
        game.invitations.filter(pk=pk).update(revoked_at=timezone.now())
        _log(game, by, _("Revoked invitation %d") % pk)
    if not keep_players and (count := _put_out(game, invitation=invitation)):
        _log(game, by, _("Put out all who came by invitation %(pk)d: %(count)d") % {"pk": pk, "count": count})


def usable_invitation(game: Game, key: str, user_id: int | None, *, lock: bool = False) -> Invitation:
    """Find an open invitation to a published game. For someone who was put out, it must be a newer one."""
    invitations = game.invitations.select_for_update() if lock else game.invitations.all()
    invitation = invitations.filter(key=key).first() if game.published else None
    if invitation is None or invitation.status != "open":
        raise NotFound
    if game.admissions.filter(user_id=user_id or 0, removed_at__gte=invitation.created_at).exists():
        raise NotFound
    return invitation


@action()
def accept(game: Game, key: str, user: User) -> None:
    """Let the user in by an invitation. Someone who is in already uses up nothing."""
    if user.is_confined:
        raise NotFound
    User.objects.select_for_update(no_key=True).get(pk=user.pk)  # so that two clicks take one place
    if admitted(game).filter(user=user).exists() or game.role_of(user):
        return
    invitation = usable_invitation(game, key, user.pk, lock=True)
    _let_in(game, user, invitation)
    game.invitations.filter(pk=invitation.pk).update(used=F("used") + 1)


@action()
def admit(game: Game, player: User, by: User | None) -> Admission:
    """Let an account in by name. Its place then hangs on no invitation."""
    if player.is_server_owned:
        raise Invalid(_("A player whom the game's server made needs no invitation."), "name")
    if standing := admitted(game).filter(user=player, invitation=None).first():
        return standing
    _log(game, by, _("Let %s in") % player.shown_name, player)
    return _let_in(game, player, None)


@action()
def admit_earlier_players(game: Game, by: User | None) -> int:
    """Let in everyone who played before the game needed an invitation, and return how many they are."""
    places = [Admission(game=game, user_id=pk) for pk in never_invited(game).values_list("user", flat=True)]
    if places:
        Admission.objects.bulk_create(places, batch_size=1000, ignore_conflicts=True)
        _log(game, by, _("Let in the earlier players: %d") % len(places))
    return len(places)


@action()
def remove(game: Game, player: User, by: User | None) -> None:
    """Put a player out. Their collection waits for them, in case they are let in again."""
    if not _put_out(game, user=player):
        raise NotFound(_("%s has no invitation to this game.") % player.shown_name)
    _log(game, by, _("Put %s out") % player.shown_name, player)


def _let_in(game: Game, user: User, invitation: Invitation | None) -> Admission:
    place = {"invitation": invitation, "removed_at": None, "created_at": timezone.now()}
    return game.admissions.update_or_create(user=user, defaults=place)[0]


def _put_out(game: Game, **which: object) -> int:
    if count := game.admissions.filter(removed_at=None, **which).update(removed_at=timezone.now()):
        announce_shut_out(game)
    return count


def _log(game: Game, by: User | None, summary: str, about: User | None = None) -> None:
    if by:
        log_support(game, by, summary, about)
