"""What a pack can hold, and the creator's sample of it."""

import secrets
from collections import defaultdict
from dataclasses import dataclass
from math import fsum
from typing import NamedTuple

from django.utils.translation import gettext as _

from boosters.odds import odds_of
from boosters.opening import Dealt, sample
from boosters.recipe import Recipe
from boosters.wording import figure, percent
from collecting.display import CardFace, RarityLook, game_cards
from collecting.holdings import owned
from collecting.models import Game, PackType, StoredRecipe, Wallet
from guards.caching import kept
from guards.refusals import PackInvalid


@dataclass(frozen=True)
class RarityRow:
    rarity: RarityLook
    total: int  # different cards
    per_pack: float
    chance_per_card: float | None  # only where each slot rolls a rarity

    @property
    def amount(self) -> str:
        return figure(self.per_pack) if self.chance_per_card is None else percent(self.chance_per_card)


class Drop(NamedTuple):
    face: CardFace
    copies: int | None  # None for a visitor, and for the creator, who owns every card


@dataclass(frozen=True)
class Contents:
    rows: list[RarityRow]
    cards: list[Drop]  # rarest first


def recipe_of(pack: PackType) -> Recipe:
    if pack.recipe is None:
        raise PackInvalid(_("This pack cannot be dealt: %s") % pack.problem)
    return pack.recipe


def contents(game: Game, pack: PackType, wallet: Wallet | None) -> Contents:
    recipe, faces = recipe_of(pack), game_cards(game).by_code
    expected = _expected_by_code(pack.recipe_digest)
    # An edit may commit between the reading of the game and of the pack.
    droppable = [faces[code] for code in expected if code in faces]
    by_rarity = defaultdict(list)
    for face in droppable:
        by_rarity[face.rarity].append(expected[face.code])
    rows = [
        RarityRow(
            rarity, len(each), fsum(each), fsum(each) / recipe.max_size if recipe.mode == "chance" else None
        )
        for rarity, each in sorted(by_rarity.items(), key=lambda item: item[0].rank)
    ]
    copies = owned(wallet) if wallet and wallet.user_id != game.owner_id else None
    droppable.sort(key=lambda face: -face.rarity.rank)
    return Contents(
        rows, [Drop(face, None if copies is None else copies.get(face.code, 0)) for face in droppable]
    )


def sample_pull(pack: PackType) -> list[Dealt]:
    return sample(recipe_of(pack), secrets.token_bytes(32))


@kept
def _expected_by_code(digest: str) -> dict[str, float]:
    recipe = StoredRecipe.load(digest)
    ordinary = {card["code"]: card["expected_per_pack"] for card in odds_of(recipe)["cards"]}
    return {code: ordinary.get(code, 0.0) for code in recipe.codes}
