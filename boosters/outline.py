"""The few facts about a recipe that a shop needs, which stay small however many cards it has."""

from dataclasses import dataclass
from typing import Any

from pydantic import TypeAdapter

from boosters.composition import Mode
from boosters.pity import PityRule
from boosters.recipe import Recipe


@dataclass(frozen=True)
class Outline:
    mode: Mode
    min_size: int
    max_size: int
    pity: tuple[PityRule, ...]
    pity_colours: tuple[str, ...]  # of each rule's first tier; empty for an idle rule
    largest_refund: int  # the most that one pack can pay for copies past their maximum
    warnings: tuple[str, ...]

    @staticmethod
    def of(recipe: Recipe) -> "Outline":
        colours = tuple(recipe.tiers[rule.indexes[0]].colour if rule.indexes else "" for rule in recipe.pity)
        refund = recipe.max_size * max((card.refund for card in recipe.cards if card.max_copies), default=0)
        return Outline(
            recipe.mode, recipe.min_size, recipe.max_size, recipe.pity, colours, refund, recipe.warnings
        )

    def to_json(self) -> dict[str, Any]:
        document: dict[str, Any] = _JSON.dump_python(self, mode="json")
        return document

    @staticmethod
    def from_json(document: object) -> "Outline":
        return _JSON.validate_python(document)


_JSON = TypeAdapter(Outline)
