"""What a game's events say about its cards: how early players take each, and how its decks do."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from django.db.models import QuerySet

from collecting.display import CardFace, game_cards
from collecting.models import Game
from matches.tournaments.drafting import draft_of
from matches.tournaments.models import Entrant, Pairing, Status

EVENTS_READ = 200


@dataclass
class CardFigures:
    face: CardFace
    seen: int = 0
    picked: int = 0
    turns: int = 0  # at which it was picked, added up
    pools: int = 0
    decks: int = 0
    matches: int = 0
    wins: float = 0  # a draw is half of one

    @property
    def average_pick(self) -> float | None:
        return round(self.turns / self.picked, 2) if self.picked else None

    @property
    def win_percent(self) -> float | None:
        return round(100 * self.wins / self.matches, 1) if self.matches else None


class Statistics(NamedTuple):
    events: int
    cards: list[CardFigures]  # the earliest picked first


def statistics_of(game: Game) -> Statistics:
    """Add up the latest events. The picks of bots and of the clock, byes and forfeits say nothing."""
    dealt = game.tournaments.filter(status__in=(Status.BUILDING, Status.PLAYING, Status.FINISHED))
    events = list(dealt.order_by("-created_at").values_list("pk", flat=True)[:EVENTS_READ])
    faces, found = game_cards(game).by_code, dict[str, CardFigures]()

    def among(codes: Iterable[str]) -> list[CardFigures]:
        """Return the figures of each different card. A variant counts as its base."""
        bases = {faces[code].base_code for code in codes}
        return [found.get(code) or found.setdefault(code, CardFigures(faces[code])) for code in bases]

    for draft in map(draft_of, dealt.filter(pk__in=events, draft__isnull=False).iterator(20)):
        for made in (made for seat in draft.seats for made in seat.picks if made.by in ("player", "mark")):
            for figures in among(draft.cards[card].code for card in made.offered):
                figures.seen += 1
            [taken] = among([draft.cards[made.card].code])
            taken.picked, taken.turns = taken.picked + 1, taken.turns + made.turn
    scores = _scores(Pairing.objects.filter(tournament__in=events))
    for entrant in Entrant.objects.filter(tournament__in=events, withdrawn=False):
        for figures in among(entrant.pool):
            figures.pools += 1
        for figures in among(entrant.deck):
            figures.decks += 1
            figures.matches += len(scores[entrant.pk])
            figures.wins += sum(scores[entrant.pk])
    cards = sorted(found.values(), key=lambda card: (not card.picked, card.average_pick, card.face.name))
    return Statistics(len(events), cards)


def _scores(pairings: QuerySet[Pairing]) -> dict[int, list[float]]:
    """List each entrant's played matches by their id: 1 for a win, a half for a draw, 0 for a loss."""
    scores = defaultdict(list)
    played = pairings.exclude(source__in=("", Pairing.Source.BYE, Pairing.Source.DROP))
    for first, second, result in played.values_list("first", "second", "result"):
        score = {"first": 1, "draw": 0.5, "second": 0}[result]
        scores[first].append(score)
        scores[second].append(1 - score)
    return scores
