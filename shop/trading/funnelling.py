"""Finds what a fresh account gets for nothing and could trade away at once."""

from django.utils.translation import gettext as _

from collecting.display import game_cards
from collecting.journal.goods import Goods
from collecting.models import MAIN, Box, Game, PackType
from shop.offers.models import Offer
from shop.trading.policy import rules_of, untradeable_ids


def funnelled_goods(game: Game) -> list[str]:
    """Name the free goods that a newcomer can pass on, or none if newcomers must wait."""
    rules, faces, barred = rules_of(game), game_cards(game).by_code, untradeable_ids(game)
    if not rules.enabled or rules.wait_days or rules.wait_matches:
        return []
    products: list[PackType | Box] = [*game.pack_types.all(), *game.boxes.all()]
    prices = [(each.name, each.currency, each.cost or 0) for each in products if each.on_sale]
    offers = list(Offer.objects.filter(game=game))
    prices += [(offer.name, offer.currency, offer.cost) for offer in offers if offer.cost]

    def passes_on(goods: Goods) -> bool:
        cards = [faces[code].id for code in goods.get("cards", ()) if code in faces]
        money = goods.get("currency", {})
        return bool(
            goods.keys() & {"packs", "boxes", "decks"}
            or set(cards) - barred
            or (rules.currency and any(money.values()))
            or any(0 < cost <= money.get(code, 0) for _name, code, cost in prices)
        )

    free: list[tuple[str, Goods]] = [
        (_("the starting balance"), {"currency": {MAIN: game.starting_balance}}),
        (_("the welcome gift"), game.welcome),
        *((offer.name, offer.goods) for offer in offers if not offer.cost),
    ]
    return [name for name, goods in free if passes_on(goods)] + [
        name for name, _code, cost in prices if not cost
    ]
