"""Tries a pack that has not been saved."""

import secrets
from dataclasses import dataclass, field
from typing import Any

from boosters.errors import DraftPack
from boosters.odds import Odds, odds_of
from boosters.opening import sample
from boosters.wording import slots_summary
from collecting.editing.checks import read_composition
from collecting.editing.recipes import pools_of
from collecting.models import Game
from guards.refusals import Invalid


@dataclass
class Trial:
    summary: str = ""  # such as "13 fixed + 1 rolled"
    problem: str = ""
    can_be_saved: bool = False  # an unfinished pack can, despite its problem
    odds: Odds | None = None
    sample: list[dict[str, Any]] = field(default_factory=list)


def try_pack(game: Game, name: str, composition: object) -> Trial:
    trial = Trial()
    try:
        composed = read_composition(name, composition)
        trial.summary = slots_summary(composed)
    except Invalid as error:
        return Trial(problem=str(error))
    compiled = pools_of(game).compile(name, composed)
    if (recipe := compiled.recipe) is None:
        trial.problem, trial.can_be_saved = str(compiled.error), isinstance(compiled.error, DraftPack)
        return trial
    trial.can_be_saved, trial.odds = True, odds_of(recipe)
    dealt = sample(recipe, secrets.token_bytes(32))
    trial.sample = [{"code": card.code, "name": card.name, "tier": card.tier} for card in dealt]
    return trial
