"""Finds and locks events, and says who may do what in one."""

from uuid import UUID

from django.db.models import Count, Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from collecting.models import Game, Wallet
from collecting.models.games import Role
from guards.refusals import Forbidden, NotFound, Refusal
from live.publishing import publish
from matches.tournaments.models import UNFINISHED, Entrant, Tournament


class WrongStage(Refusal):
    code = "wrong_stage"


def find(game: Game, pk: UUID, *, lock: bool = False) -> Tournament:
    """Find an event by its id, which anyone who has its link knows."""
    events = Tournament.objects.filter(game=game, pk=pk)
    if (tournament := (events.select_for_update(no_key=True) if lock else events).first()) is None:
        raise NotFound(_("There is no such event."))
    tournament.game = game
    return tournament


def lock(game: Game, pk: UUID) -> Tournament:
    """Find an event, and hold it until the transaction ends. Take it before any duel or wallet."""
    return find(game, pk, lock=True)


def save(tournament: Tournament) -> None:
    """Store a locked event, and tell its pages to look again. The news holds no cards."""
    tournament.active_at = timezone.now()
    tournament.save()
    publish(tournament.channel, "changed", {"status": tournament.status})


def overview(game: Game) -> QuerySet[Tournament]:
    """Return the game's events for a list, newest first, each with its number of `players`."""
    players = Count("entrants", filter=Q(entrants__withdrawn=False))
    events = game.tournaments.select_related("host").prefetch_related("prize_set").defer("draft")
    return events.annotate(players=players).order_by("-created_at")


def visible_to(game: Game, user: User | None) -> QuerySet[Tournament]:
    """Return the listed events that have not ended, and all that the user hosts or entered."""
    entered = Entrant.objects.filter(wallet__user_id=user.pk if user else 0, withdrawn=False)
    own = Q(host_id=user.pk if user else 0) | Q(pk__in=entered.values("tournament"))
    return overview(game).filter(own | Q(listed=True, status__in=UNFINISHED))


def entrants_of(tournament: Tournament) -> list[Entrant]:
    return list(tournament.entrants.filter(withdrawn=False).select_related("wallet__user", "wallet__game"))


def removed_from(tournament: Tournament) -> list[Entrant]:
    """Return those whom the host has taken out, before the start or after it."""
    return list(tournament.entrants.filter(removed=True).select_related("wallet__user"))


def entrant_of(tournament: Tournament, wallet: Wallet | None) -> Entrant | None:
    entrant = tournament.entrants.filter(wallet=wallet, withdrawn=False).first() if wallet else None
    if entrant and wallet:
        entrant.wallet = wallet
    return entrant


def require_entrant(tournament: Tournament, wallet: Wallet) -> Entrant:
    if entrant := entrant_of(tournament, wallet):
        return entrant
    raise Forbidden(_("You have no seat in this event."))


def is_staff(game: Game, user: User) -> bool:
    """Say whether the user may give goods in this game, and so set entries and prizes and confirm results."""
    return game.allows(user, Role.SUPPORT)


def may_run(tournament: Tournament, user: User) -> bool:
    """Say whether the user may act as the host. Whoever has lost their role no longer runs a paid event."""
    return (user.pk == tournament.host_id and not tournament.moves_goods) or is_staff(tournament.game, user)


def lock_as_host(game: Game, pk: UUID, user: User) -> Tournament:
    if not may_run(tournament := lock(game, pk), user):
        raise Forbidden(_("Only the event's host can do that."))
    return tournament


def require_stage(tournament: Tournament, *statuses: str) -> None:
    if tournament.status not in statuses:
        detail = _("That cannot be done at this stage of the event: %s.") % tournament.get_status_display()
        raise WrongStage(detail, stage=tournament.status)
