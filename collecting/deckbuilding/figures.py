"""Cards with the cost, power and ability that they have in a duel, which may differ from those printed."""

from collections.abc import Mapping

from collecting.binder.index import SORTS, Index
from collecting.display import CardFace, FacesByCode, game_cards, in_the_duel
from collecting.models import Card, Game
from collecting.models.visibility import by_revision
from duel.stats import TOP_COST, duel_stats


@by_revision
def duel_faces(game: Game) -> dict[str, CardFace]:
    """Return every card with its duel figures by code, retired ones too, cached by revision.

    In a game without the duel, these are the cards as they are.
    """
    cards = game_cards(game)
    if not cards.design.duel:
        return cards.by_code
    powers = sorted(face.power for face in cards.cards if face.power and not face.variant_of)
    typical = powers[len(powers) // 2] if powers else 0
    return FacesByCode(
        (code, in_the_duel(face, duel_stats(face.base_code, face.cost, face.power, face.ability, typical)))
        for code, face in cards.by_code.items()
    )


@by_revision
def pool_index(game: Game) -> Index:
    """Index the cards that a deck may be built from."""
    return Index(
        face for face in duel_faces(game).values() if face.kind == Card.Kind.CARD and not face.retired
    )


def in_cost_order(game: Game, cards: Mapping[str, int]) -> list[tuple[CardFace, int]]:
    faces = duel_faces(game)
    listed = sorted((faces[code] for code in sorted(cards)), key=SORTS["cost"])
    return [(face, cards[face.code]) for face in listed]


def cost_curve(game: Game, cards: Mapping[str, int]) -> list[int]:
    """Count the cards that cost 0, 1, 2 and so on."""
    faces, curve = duel_faces(game), [0] * (TOP_COST + 1)
    for code, copies in cards.items():
        curve[curve_cost(faces[code])] += copies
    return curve


def curve_cost(face: CardFace) -> int:
    """Return the card's place on the cost curve."""
    return min(face.cost or 0, TOP_COST)
