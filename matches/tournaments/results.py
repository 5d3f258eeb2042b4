"""How a pairing gets its result: the built-in duel, the game's server, both players' word, or the host."""

from collections import Counter
from uuid import UUID

from django.utils.translation import gettext as _

from accounts.models import User
from collecting.models import Game, Wallet
from duel.lanes import Card
from guards.refusals import Forbidden, Invalid, MatchConflict, NotFound, Refusal
from guards.transactions import action
from matches.duels import starting
from matches.duels.decks import DeckNotReady, duel_cards
from matches.ending import Finish, end_match
from matches.models import Against, Duel, Outcome
from matches.tournaments import access, decks
from matches.tournaments.models import Entrant, Pairing, Status, Tournament
from matches.tournaments.rounds import after_result, pairings_of

Result, Source = Pairing.Result, Pairing.Source


class AlreadyDecided(Refusal):
    code = "already_decided"


@action()
def report(wallet: Wallet, pk: UUID, pairing: int, winner: str | None) -> Tournament:
    """Note what one player says. It is the result once the other says the same, and pays no reward."""
    tournament = access.lock(wallet.game, pk)
    found = _find(tournament, pairing)
    if not (side := found.side_of(access.entrant_of(tournament, wallet))):
        raise Forbidden(_("That is not your match."))
    said = _result(found, winner)
    if found.result == said:
        return tournament
    _require_undecided(tournament, found)
    setattr(found, f"{side}_says", said)
    if found.first_says == found.second_says:
        found.result, found.source = said, Source.PLAYERS
    found.save()
    after_result(tournament)
    return tournament


def may_settle(tournament: Tournament, pairing: Pairing) -> bool:
    """Say whether the host may set this result: the game did not decide it, and no prize was paid on it."""
    is_open = tournament.status != Status.CANCELLED and not (tournament.prizes and tournament.prizes_paid)
    return is_open and pairing.source in ("", Source.PLAYERS, Source.HOST)


@action()
def settle(game: Game, pk: UUID, by: User, pairing: int, winner: str | None) -> Tournament:
    """Set or correct a result as the host. It pays no match reward."""
    tournament = access.lock_as_host(game, pk, by)
    found = _find(tournament, pairing)
    if not may_settle(tournament, found):
        raise AlreadyDecided(_("That result can no longer be changed."))
    _decide(tournament, found, _result(found, winner), Source.HOST, confirmed=access.is_staff(game, by))
    return tournament


@action()
def report_from_server(game: Game, pk: UUID, pairing: int, winner: str | None) -> Tournament:
    """Take the result from the game's server, over the players' word, and pay the match's rewards once."""
    tournament = access.lock(game, pk)
    found = _find(tournament, pairing)
    result = _result(found, winner)
    if found.source == Source.SERVER and found.result == result:
        return tournament
    if found.confirmed or found.second is None:
        raise MatchConflict(_("That match has another result already."))
    access.require_stage(tournament, Status.PLAYING, Status.FINISHED)
    won = found.winner_if(result)
    not_won = Outcome.LOSE if won else Outcome.DRAW
    finishes = [
        Finish(entrant.wallet.user, Outcome.WIN if entrant == won else not_won)
        for entrant in (found.first, found.second)
    ]
    end_match(game, f"tournament:{pk}:{found.pk}", Against.PLAYERS, finishes)
    _decide(tournament, found, result, Source.SERVER)
    return tournament


@action()
def play(wallet: Wallet, pk: UUID, pairing: int) -> Duel:
    """Sit down to a pairing in the built-in duel, with the event's deck. It begins when both have."""
    tournament = access.lock(wallet.game, pk)
    found, entrant = _find(tournament, pairing), access.require_entrant(tournament, wallet)
    if not found.side_of(entrant):
        raise Forbidden(_("That is not your match."))
    _require_undecided(tournament, found)
    found.duel = starting.meet(wallet, found.duel_id, _cards(tournament, entrant))
    found.save(update_fields=["duel"])
    access.save(tournament)
    return found.duel


@action()
def practise(wallet: Wallet, pk: UUID) -> Duel:
    """Try the event's deck in a duel against the AI, which counts for nothing in the standings."""
    tournament = access.find(wallet.game, pk)
    cards = _cards(tournament, access.require_entrant(tournament, wallet))
    return starting.start_with_cards(wallet, Duel.Mode.AI, cards)


def collect_duels(tournament: Tournament) -> None:
    """Take the results of a locked event's finished duels. A duel never waits for the event's lock."""
    for pairing in tournament.pairings.filter(result="", duel__status=Duel.Status.FINISHED):
        won = Duel.objects.filter(pairing=pairing, match__rewards__outcome=Outcome.WIN)
        winner = won.values_list("match__rewards__wallet", flat=True).first()
        result = {None: Result.DRAW, pairing.first.wallet_id: Result.FIRST}.get(winner, Result.SECOND)
        _decide(tournament, pairing, result, Source.DUEL)


def forfeit(tournament: Tournament, entrant: Entrant) -> None:
    """Give the undecided match of a player who drops to their opponent."""
    collect_duels(tournament)
    for pairing in pairings_of(tournament):
        if (side := pairing.side_of(entrant)) and not pairing.result:
            _decide(tournament, pairing, Result.SECOND if side == "first" else Result.FIRST, Source.DROP)


def _cards(tournament: Tournament, entrant: Entrant) -> list[Card]:
    if not (entrant.deck and decks.is_ready(tournament, entrant)):
        raise DeckNotReady(_("Your deck needs exactly %d cards.") % decks.size_due(tournament, entrant))
    return duel_cards(tournament.game, Counter(entrant.deck).elements())


def _find(tournament: Tournament, pk: int) -> Pairing:
    if tournament.status == Status.PLAYING:
        collect_duels(tournament)
    for pairing in pairings_of(tournament):
        if pairing.pk == pk:
            return pairing
    raise NotFound(_("This event has no such match."))


def _result(pairing: Pairing, winner: str | None) -> str:
    """Read the name of the winner, or None for a draw, as a result."""
    if winner is None:
        return Result.DRAW
    for entrant in (pairing.first, pairing.second):
        if entrant and entrant.wallet.user.username.casefold() == winner.casefold():
            return pairing.side_of(entrant)
    raise Invalid(_("“%s” does not play in that match.") % winner, "winner")


def _require_undecided(tournament: Tournament, pairing: Pairing) -> None:
    if pairing.result:
        raise AlreadyDecided(_("That match has its result already."))
    access.require_stage(tournament, Status.PLAYING)


def _decide(
    tournament: Tournament, pairing: Pairing, result: str, source: str, confirmed: bool = True
) -> None:
    pairing.result, pairing.source, pairing.confirmed = result, source, confirmed
    pairing.save()
    after_result(tournament)
