"""What the shop shows of each offer."""

from dataclasses import dataclass
from datetime import datetime

from collecting.display import CardFace, game_cards
from collecting.journal.currencies import balances_of
from collecting.journal.goods import parts_of
from collecting.models import Box, Game, PackType, Wallet
from collecting.models.visibility import cache_key
from guards.caching import kept
from shop.offers.models import Offer
from shop.offers.selling import offers_on_sale
from shop.pages.offers import ForSale

PICTURED = 3


@dataclass(frozen=True)
class Pictured:
    packs: list[PackType]  # also those inside its boxes, for their odds
    box: Box | None
    faces: list[CardFace]


@dataclass(frozen=True)
class Deal(ForSale):
    game: Game
    wallet: Wallet | None
    product: Offer
    balances: dict[str, int]
    kind = "offer"

    @property
    def pictured(self) -> Pictured:
        return _pictured(self.product, self.game, cache_key(self.game))

    @property
    def can_be_dealt(self) -> bool:
        return all(pack.recipe_digest for pack in self.pictured.packs)


def deals(game: Game, wallet: Wallet | None, now: datetime) -> list[Deal]:
    """List the offers on sale, but for those that the player has had for good."""
    offers = offers_on_sale(game, now)
    balances = balances_of(wallet) if wallet and offers else {}
    shown = [Deal(game, wallet, offer, balances) for offer in offers]
    return [deal for deal in shown if deal.left.for_player != 0 or deal.left.resets_at]


@kept
def _pictured(offer: Offer, game: Game, key: object) -> Pictured:
    parts, faces = parts_of(game, offer.goods), game_cards(game).by_code
    boxes = [product for product in parts.products if isinstance(product, Box)]
    packs = dict.fromkeys(each.pack if isinstance(each, Box) else each for each in parts.products)
    codes = dict.fromkeys(
        [*offer.goods.get("cards", ()), *(code for deck in parts.decks for code in deck.cards)]
    )
    best = sorted((faces[code] for code in codes if code in faces), key=lambda face: -face.rarity.rank)
    return Pictured(list(packs), boxes[0] if boxes else None, best[:PICTURED])
