"""Swiss rounds: pairing them, the standings, the end of the event, and its prizes."""

from uuid import UUID

from django.utils.translation import gettext as _

from accounts.models import User
from collecting.events.emitting import emit
from collecting.inbox.posting import notify
from collecting.models import Game
from collecting.sets.goods import holds_unreleased
from guards.refusals import Forbidden, Refusal
from guards.transactions import action
from matches.tournaments import access, decks, payments
from matches.tournaments.dealing import add_weekly_packs
from matches.tournaments.engine import swiss
from matches.tournaments.models import FINISHED, PAIRED, Entrant, Pairing, Status, Tournament


class RoundUnfinished(Refusal):
    code = "round_unfinished"


class TooFewPlayers(Refusal):
    code = "too_few_players"


def pairings_of(tournament: Tournament) -> list[Pairing]:
    return list(tournament.pairings.select_related("first__wallet__user", "second__wallet__user"))


def results_of(pairings: list[Pairing]) -> list[swiss.Result]:
    """Return the pairings that are decided, with each player as their seat."""

    def seat(entrant: Entrant | None) -> int | None:
        return entrant.seat if entrant else None

    return [swiss.Result(p.first.seat, seat(p.second), seat(p.winner)) for p in pairings if p.result]


def standings(entrants: list[Entrant], pairings: list[Pairing]) -> list[tuple[Entrant, swiss.Standing]]:
    """Rank those who have been paired at least once."""
    paired = {pk for pairing in pairings for pk in (pairing.first_id, pairing.second_id)}
    by_seat = {entrant.seat: entrant for entrant in entrants if entrant.pk in paired}
    return [(by_seat[row.player], row) for row in swiss.standings(by_seat, results_of(pairings))]


@action()
def start_round(game: Game, pk: UUID, by: User) -> Tournament:
    """Pair the next round, and finish any deck that is not ready. With no fair round left, the event ends."""
    tournament = access.lock_as_host(game, pk, by)
    access.require_stage(tournament, Status.BUILDING, Status.PLAYING)
    _require_results(tournament)
    playing = {entrant.seat: entrant for entrant in access.entrants_of(tournament) if not entrant.dropped}
    seed = f"{tournament.seed}:round {tournament.round}"
    tables = swiss.pair(list(playing), results_of(pairings_of(tournament)), seed)
    if not (tables or tournament.round):
        raise TooFewPlayers(_("A round needs two players. Bots draft, but they play no rounds."))
    if not tables:
        return end(tournament)
    tournament.status, tournament.round = Status.PLAYING, tournament.round + 1
    tournament.rounds = tournament.rounds or max(swiss.rounds_for(len(playing)), tournament.weeks)
    bye = {"result": Pairing.Result.FIRST, "source": Pairing.Source.BYE, "confirmed": True}
    for first, second in tables:
        rest = bye if second is None else {"second": playing[second]}
        tournament.pairings.create(round=tournament.round, first=playing[first], **rest)
    title = _("%(event)s: round %(round)d is paired") % {"event": tournament, "round": tournament.round}
    for entrant in playing.values():
        if not decks.is_ready(tournament, entrant):
            entrant.deck = decks.completed(tournament, entrant)
            entrant.save(update_fields=["deck"])
        notify(entrant.wallet, title, link=tournament.get_absolute_url())
    emit(game, PAIRED, {"tournament": str(pk), "round": tournament.round})
    access.save(tournament)
    return tournament


def after_result(tournament: Tournament) -> None:
    """Save a locked event in which a result has changed, and end it if that was its last."""
    if tournament.status == Status.FINISHED:
        _pay_if_confirmed(tournament)
    elif tournament.round == tournament.rounds and not tournament.pairings.filter(result="").exists():
        end(tournament)
        return
    access.save(tournament)


@action()
def finish(game: Game, pk: UUID, by: User) -> Tournament:
    """End the event before its last round, with the standings as they are."""
    tournament = access.lock_as_host(game, pk, by)
    access.require_stage(tournament, Status.BUILDING, Status.PLAYING)
    _require_results(tournament)
    return end(tournament)


def end(tournament: Tournament) -> Tournament:
    """End a locked event. A league's players get now any packs that they were yet to keep."""
    add_weekly_packs(tournament, all_that_remain=tournament.keep)
    tournament.status = Status.FINISHED
    _pay_if_confirmed(tournament)
    emit(tournament.game, FINISHED, {"tournament": str(tournament.pk)})
    access.save(tournament)
    return tournament


@action()
def confirm_results(game: Game, pk: UUID, by: User) -> Tournament:
    """Vouch for the results that players reported in a finished event, which pays its prizes."""
    tournament = access.lock(game, pk)
    if not access.is_staff(game, by):
        raise Forbidden(_("Only the game's owner or its support can confirm results."))
    access.require_stage(tournament, Status.FINISHED)
    tournament.pairings.exclude(result="").update(confirmed=True)
    after_result(tournament)
    return tournament


def _pay_if_confirmed(tournament: Tournament) -> None:
    """Pay the prizes once every result is vouched for, and none of them is of a set that is held back."""
    pairings = pairings_of(tournament)
    if tournament.prizes_paid or any(holds_unreleased(tournament.game, goods) for goods in tournament.prizes):
        return
    if all(pairing.confirmed for pairing in pairings if pairing.result):
        ranked = standings(access.entrants_of(tournament), pairings)
        payments.pay_prizes(tournament, [entrant for entrant, _row in ranked])


def _require_results(tournament: Tournament) -> None:
    if tournament.pairings.filter(result="").exists():
        raise RoundUnfinished(_("This round still has a match without a result."))
