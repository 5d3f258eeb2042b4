"""An event as one viewer may see it. Pages and REST show only this, so no one sees another's cards."""

from typing import Any

from django.utils import timezone
from django.utils.translation import gettext as _

from collecting.display import game_cards
from collecting.models import Wallet
from collecting.sets.goods import without_hidden
from guards.refusals import Forbidden
from matches.duels.clock import CONNECTED
from matches.tournaments import access, decks, drafting, results, rounds
from matches.tournaments.dealing import pack_types
from matches.tournaments.engine.clock import is_away
from matches.tournaments.engine.draft import Draft
from matches.tournaments.models import Entrant, Format, Pairing, Status, Tournament

Shown = dict[str, Any]


def terms_of(tournament: Tournament) -> Shown:
    """Describe what anyone with the link may know before they join."""
    same = "id format status listed seats pick_seconds deck_size basic_cards rounds round weeks week"
    same += " next_packs_at keep prizes_paid created_at"
    return {name: getattr(tournament, name) for name in same.split()} | {
        "name": str(tournament),
        "url": tournament.get_absolute_url(),
        "packs": [pack.slug for pack in pack_types(tournament.game, tournament.packs)],
        "weekly_packs": [pack.slug for pack in pack_types(tournament.game, tournament.weekly_packs)],
        "prizes": [without_hidden(tournament.game, goods) for goods in tournament.prizes],
        "host": tournament.host.username,
        "entry": {"currency": tournament.entry} if tournament.entry else {},
    }


def show(tournament: Tournament, wallet: Wallet | None) -> Shown:
    entrants, pairings = access.entrants_of(tournament), rounds.pairings_of(tournament)
    you = next((entrant for entrant in entrants if wallet and entrant.wallet_id == wallet.pk), None)
    draft = drafting.draft_of(tournament) if tournament.status == Status.DRAFTING else None
    pool = you.pool if you else []
    if you and draft:
        pool = [draft.cards[made.card].code for made in draft.seats[you.seat].picks]
    is_host = wallet is not None and access.may_run(tournament, wallet.user)
    removed = access.removed_from(tournament)
    return terms_of(tournament) | {
        "is_host": is_host,
        "is_removed": any(wallet and entrant.wallet_id == wallet.pk for entrant in removed),
        "removed": [_named(entrant) for entrant in removed if is_host],
        "you": you and _player(tournament, you, draft),
        "players": _table(tournament, entrants, draft),
        "paused": bool(draft and draft.paused),
        "pack_number": draft and draft.round,
        "passing": draft and ("left" if draft.passes_left else "right"),
        "pick": _pick(tournament, draft, you.seat) if you and draft else None,
        "pool": [_card(tournament, code) for code in pool],
        "deck": deck_of(tournament, you) if you and tournament.has_pools else None,
        "pairings": [_pairing(tournament, pairing, you) for pairing in pairings],
        "standings": [
            {"rank": rank, **_named(entrant), "dropped": entrant.dropped, "prize": entrant.prize}
            | {name: getattr(row, name) for name in ("points", "wins", "losses", "draws")}
            | {"opponents_win_percent": round(float(row.opponents_win_rate) * 100, 1)}
            for rank, (entrant, row) in enumerate(rounds.standings(entrants, pairings), 1)
        ],
    }


def deck_of(tournament: Tournament, entrant: Entrant) -> Shown:
    due, ready = decks.size_due(tournament, entrant), decks.is_ready(tournament, entrant)
    return {"cards": entrant.deck, "size": sum(entrant.deck.values()), "size_due": due, "ready": ready}


def pick_log(tournament: Tournament, wallet: Wallet) -> list[Shown]:
    """List every seat's picks, each with the cards that it was chosen from, once the draft is over."""
    if not (access.entrant_of(tournament, wallet) or access.may_run(tournament, wallet.user)):
        raise Forbidden(_("The pick log is for those who took part."))
    if tournament.format != Format.DRAFT or not tournament.has_pools:
        raise access.WrongStage(_("There is a pick log once a draft is over."), stage=tournament.status)
    draft, names = drafting.draft_of(tournament), _names(access.entrants_of(tournament))
    return [
        {"seat": place + 1, **names.get(place, _bot(place))}
        | {
            "picks": [
                {"number": number, "pack_number": made.round, "turn": made.turn, "by": made.by}
                | {"code": draft.cards[made.card].code}
                | {"passed": [draft.cards[card].code for card in made.offered if card != made.card]}
                for number, made in enumerate(seat.picks, 1)
            ]
        }
        for place, seat in enumerate(draft.seats)
    ]


def _card(tournament: Tournament, code: str) -> Shown:
    face = game_cards(tournament.game).by_code[code]
    return {"code": code, "name": face.name, "rarity": face.rarity.name}


def _pick(tournament: Tournament, draft: Draft, place: int) -> Shown | None:
    seat = draft.seats[place]
    if not seat.queue:
        return None
    left = drafting.clock_of(tournament).seconds_left(draft, seat)
    return {
        "number": seat.pick_number,
        "turn": seat.queue[0].taken + 1,
        "cards": [{"id": card, **_card(tournament, draft.cards[card].code)} for card in seat.queue[0].cards],
        "marked": seat.marked,
        "seconds_left": None if left is None else round(left, 1),
    }


def _named(entrant: Entrant) -> Shown:
    return {"player": entrant.wallet.user.username, "name": entrant.name}


def _names(entrants: list[Entrant]) -> dict[int, Shown]:
    return {entrant.seat: _named(entrant) for entrant in entrants}


def _bot(place: int) -> Shown:
    return {"player": None, "name": _("Bot %d") % (place + 1)}


def _player(tournament: Tournament, entrant: Entrant, draft: Draft | None) -> Shown:
    seat = draft.seats[entrant.seat] if draft else None
    return _named(entrant) | {
        "seat": entrant.seat + 1 if tournament.started_at else None,
        "bot": False,
        "dropped": entrant.dropped,
        "away": bool(seat and is_away(seat)) or timezone.now() - entrant.seen_at > CONNECTED,
        "packs_waiting": len(seat.queue) if seat else 0,
        "ready": decks.is_ready(tournament, entrant),
    }


def _table(tournament: Tournament, entrants: list[Entrant], draft: Draft | None) -> list[Shown]:
    """List the players in the order of their seats, with the bots among them while they draft."""
    players = [_player(tournament, entrant, draft) for entrant in entrants]
    if draft is None:
        return players
    idle = {"bot": True, "dropped": False, "away": False, "packs_waiting": 0, "ready": False}
    empty = set(range(len(draft.seats))) - {entrant.seat for entrant in entrants}
    players += [_bot(place) | idle | {"seat": place + 1} for place in empty]
    return sorted(players, key=lambda player: player["seat"])


def _pairing(tournament: Tournament, pairing: Pairing, you: Entrant | None) -> Shown:
    def winner(result: str) -> str | None:
        entrant = pairing.winner_if(result)
        return entrant.wallet.user.username if entrant else None

    sides = [(pairing.first, pairing.first_says), (pairing.second, pairing.second_says)]
    return {
        "id": pairing.pk,
        "round": pairing.round,
        "players": [_named(entrant) for entrant, _says in sides if entrant],
        "yours": bool(pairing.side_of(you)),
        "decided": bool(pairing.result),
        "winner": winner(pairing.result),
        "source": pairing.source or None,
        "source_label": pairing.get_source_display(),
        "may_settle": results.may_settle(tournament, pairing),
        "confirmed": pairing.confirmed,
        "disputed": pairing.is_disputed,
        "reports": [
            _named(entrant) | {"winner": winner(says)} for entrant, says in sides if entrant and says
        ],
    }
