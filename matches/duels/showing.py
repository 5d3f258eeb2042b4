"""Describes a duel as one player may see it, for the page and REST alike."""

from dataclasses import replace
from itertools import pairwise
from typing import Any

from django.utils import timezone
from django.utils.translation import gettext as _

from collecting.display import GameCards, game_cards, in_the_duel
from collecting.models import Wallet
from duel.abilities import ABILITIES
from duel.lanes import Card, Lane
from duel.log import history
from duel.player_view import PlayerView, Standing, player_view
from duel.rules import TURNS, State
from duel.stats import Stats
from duel.terrains import TERRAINS
from matches.duels import clock
from matches.duels.starting import rematch_offers
from matches.models import Duel, Reward, Seat
from matches.outages import recent_outages

Shown = dict[str, Any]


def show(duel: Duel, wallet: Wallet) -> Shown:
    seats = list(duel.seats.select_related("wallet__user").defer("cards"))
    own = next(seat for seat in seats if seat.wallet_id == wallet.pk)
    pairing = getattr(duel, "pairing", None) if duel.mode == Duel.Mode.CHALLENGE else None
    shown: Shown = {
        "id": duel.id,
        "url": duel.get_absolute_url(),
        "mode": duel.mode,
        "status": duel.status,
        "held": duel.held,
        "called_off": duel.status == Duel.Status.CANCELLED and bool(duel.log),
        "rematch_of": duel.rematch_of_id,
        "rematch_offered": False,
        "tournament": pairing.tournament_id if pairing else None,
        "missed_turns": own.missed_turns,
        "deck": own.deck,
        "turns": TURNS,
        **dict.fromkeys(["turn", "seconds_left", "you", "rival", "result", "reward"]),
        **{name: [] for name in ("lanes", "hand", "plays", "replay")},
    }
    if not duel.log or shown["called_off"]:
        return shown
    states, faces = history(duel.log), game_cards(duel.game)
    seen = player_view(states[-1], own.number)
    shown.update(
        turn=seen.turn,
        you=_player(own, seen.own),
        rival=_player(next((seat for seat in seats if seat is not own), None), seen.rival),
        lanes=_lanes(seen, faces),
        hand=[{"id": number, **_card(card, card.power, faces)} for number, card in seen.hand.items()],
        plays=[play._asdict() for play in seen.committed or ()],
    )
    if ends := clock.deadline(duel, recent_outages()):
        shown["seconds_left"] = round(max((ends - timezone.now()).total_seconds(), 0), 1)
    if seen.result:
        reward = Reward.objects.get(match=duel.match_id or 0, wallet=wallet)
        shown.update(
            reward=reward,
            rematch_offered=rematch_offers(wallet).filter(rematch_of=duel).exists(),
            result={
                "outcome": reward.outcome,
                "completed": reward.completed,
                "decided_by": seen.result.decided_by,
            },
            replay=[
                {"turn": turn, "lanes": _lanes(player_view(state, own.number), faces)}
                for turn, state in enumerate(_after_each_reveal(states), start=1)
            ],
        )
    return shown


def _after_each_reveal(states: list[State]) -> list[State]:
    return [
        after
        for before, after in pairwise(states)
        if after.turn != before.turn or (after.result and not after.result.left)
    ]


def _player(seat: Seat | None, standing: Standing) -> Shown:
    return {
        "name": seat.wallet.user.shown_name if seat else _("The AI"),
        "connected": seat is None or clock.is_connected(seat, timezone.now()),
        "energy": standing.energy,
        "hand_size": standing.hand_size,
        "pile_size": standing.pile_size,
        "ready": standing.ready,
    }


def _lanes(seen: PlayerView, faces: GameCards) -> list[Shown]:
    return [
        {
            "terrain": lane.terrain,
            "name": TERRAINS[lane.terrain].name,
            "text": TERRAINS[lane.terrain].text,
            "room": lane.room(seen.seat, seen.turn),
            "leader": {1: "you", -1: "rival"}.get(max(-1, min(lane.lead(seen.seat), 1))),
            "you": _side(lane, seen.seat, faces),
            "rival": _side(lane, 1 - seen.seat, faces),
        }
        for lane in seen.lanes
    ]


def _side(lane: Lane, seat: int, faces: GameCards) -> Shown:
    cards = [
        {
            **_card(piece.card, power, faces),
            "base_power": piece.card.power,
            "turn": piece.turn,
            "effects": [
                {"ability": effect.ability, "name": ABILITIES[effect.ability].name, "amount": effect.amount}
                for effect in lane.effects
                if (effect.seat, effect.slot) == (seat, slot)
            ],
        }
        for slot, (piece, power) in enumerate(zip(lane.sides[seat], lane.powers(seat), strict=True))
    ]
    return {"total": lane.total(seat), "cards": cards, "free_slots": range(lane.capacity - len(cards))}


def _card(card: Card, power: int, faces: GameCards) -> Shown:
    """Describe a card by today's name and art, with the figures that the card has in this duel."""
    ability = ABILITIES.get(card.ability)
    face = in_the_duel(faces.by_code[card.code], Stats(card.cost, card.power, card.ability))
    face = replace(face, power=power, ability_text=_(ability.text) if ability else "")
    return {
        "face": face,
        "ability_name": ability.name if ability else "",
        "ability_text": f"{_(ability.name)}: {face.ability_text}" if ability else "",
    }
