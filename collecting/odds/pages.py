"""The public odds page."""

from typing import Any

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from boosters.odds import Odds
from collecting.access import game_page
from collecting.display import game_cards
from collecting.models import Game, StoredRecipe, Wallet
from collecting.models.visibility import previewing
from collecting.odds.published import earlier_odds, odds_under, pack_with_odds, period_numbered, periods

CARDS_PER_PAGE = 500


@game_page
def odds_page(
    request: HttpRequest, game: Game, wallet: Wallet | None, pack: str, version: int | None = None
) -> HttpResponse:
    with previewing(game.has_unreleased and game.role_of(request.user) is not None):
        found = pack_with_odds(game, pack)
    history = periods(found)
    period = period_numbered(history, version) if version is not None else next(iter(history), None)
    # The latest version is shown with today's names, which may have changed while the odds did not.
    is_past = (
        period is not None and (period.until is not None or not found.recipe_digest) and version is not None
    )
    digest = period.recipe_digest if period and is_past else found.recipe_digest
    context: dict[str, Any] = {"game": game, "wallet": wallet, "pack": found, "history": history}
    context |= {"period": period, "is_past": is_past}
    if digest:
        odds = earlier_odds(game, period) if period and is_past else odds_under(digest)
        query = request.GET.get("q", "").strip()
        cards = [
            card for card in odds["cards"] if _matches(query, card["name"], card["code"], card["rarity"])
        ]
        context |= {"odds": odds, "query": query, "recipe": StoredRecipe.load(digest)}
        context |= _card_rows(
            game, odds, digest, Paginator(cards, CARDS_PER_PAGE).get_page(request.GET.get("page"))
        )
    return render(request, "odds/pack.html", context)


def _matches(query: str, *texts: str) -> bool:
    return any(query.casefold() in text.casefold() for text in texts)


def _card_rows(game: Game, odds: Odds, digest: str, page: Any) -> dict[str, Any]:
    looks = {rarity.name: rarity for rarity in game_cards(game).rarities}
    gifts = set(odds["pity_only"])
    return {
        "page": page,
        "rows": [(card, looks.get(card["rarity"])) for card in page],
        "pity_only": [card.name for card in StoredRecipe.load(digest).cards if card.code in gifts],
        "tier_colours": [tier["colour"] for tier in odds["tiers"]],
    }
