"""Cards with the cost, power and ability that they have in a duel, which may differ from those printed."""

from dataclasses import replace
from functools import lru_cache

from collecting.faces import Face, showcase
from collecting.models import Card, Game
from duel.abilities import ABILITIES
from duel.stats import duel_stats


def duel_faces(game: Game) -> dict[str, Face]:
    """By code, retired cards too. Read once for each revision of the game."""
    return _read(game, game.revision)


@lru_cache(maxsize=16)
def _read(game: Game, revision: str) -> dict[str, Face]:
    faces = dict(showcase(game).by_code)
    rows = Card.with_retired.filter(game=game).values_list("code", "cost", "power", "ability", "retired")
    powers = sorted(power for _code, _cost, power, _ability, retired in rows if power and not retired)
    typical = powers[len(powers) // 2] if powers else 0
    for code, cost, power, ability, _retired in rows:
        face, stats = faces.get(code), duel_stats(code, cost, power, ability, typical)
        if face and (face.cost, face.power, face.ability) != (stats.cost, stats.power, stats.ability):
            text = ABILITIES[stats.ability].text if stats.ability else ""
            faces[code] = replace(
                face, cost=stats.cost, power=stats.power, ability=stats.ability, ability_text=text
            )
    return faces
