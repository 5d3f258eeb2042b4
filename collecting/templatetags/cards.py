"""Cards, wrappers, boxes and prices, each drawn by one template wherever it appears."""

from functools import lru_cache
from typing import Any

from django import template
from django.template.loader import render_to_string
from django.templatetags.static import static
from django.utils.translation import get_language

from collecting.art.drawings import drawing_url
from collecting.art.palettes import nearest_palette
from collecting.display import CardFace, RarityLook, game_cards
from collecting.journal.currencies import currencies_of, currency_named
from collecting.models import MAIN, Box, Currency, Game, PackType

register = template.Library()

GEM_SHAPES = 8


@register.simple_tag(name="card")
def render_card(face: CardFace) -> str:
    return _drawn(face, get_language())


@lru_cache(maxsize=8192)
def _drawn(face: CardFace, language: str | None) -> str:
    """Draw a card, from the cache if it can: a page shows dozens."""
    return render_to_string("parts/card.html", {"face": face})


@register.inclusion_tag("parts/rarity.html")
def rarity_label(rarity: RarityLook) -> dict[str, Any]:
    return {"rarity": rarity}


@register.filter
def gem(rank: int) -> str:
    return f"gem gem--{rank % GEM_SHAPES}"


@register.inclusion_tag("parts/wrapper.html")
def wrapper(pack: PackType, size: int | str | None = None) -> dict[str, Any]:
    return {"pack": pack, "size": size, "art_url": _pack_art(pack)}


@register.inclusion_tag("parts/box.html")
def box(box: Box) -> dict[str, Any]:
    return {"box": box, "art_url": _pack_art(box.pack)}


@register.inclusion_tag("parts/price.html")
def price(game: Game, amount: int, currency: str = MAIN, signed: bool = False) -> dict[str, Any]:
    """Show an amount of the currency of that code. Its name is shown too where the game has several."""
    is_named = currency != MAIN or len(currencies_of(game)) > 1
    return {
        "currency": currency_named(game, currency),
        "amount": amount,
        "signed": signed,
        "is_named": is_named,
    }


@register.filter
def currency_name(game: Game, code: str) -> str:
    return currency_named(game, code).name


@register.filter
def icon_url(currency: Currency) -> str:
    return str(currency.icon.url) if currency.icon else static("images/coin.svg")


@register.filter
def coin_url(game: Game) -> str:
    return icon_url(currency_named(game, MAIN))


@register.filter
def cover_url(game: Game) -> str:
    if game.cover:
        return str(game.cover.url)
    return drawing_url("", game.slug, f"{game.name} castle forest {nearest_palette(game.colour)}")


@register.filter
def colours(game: Game) -> list[str]:
    return [game.colour, *game_cards(game).colours]


def _pack_art(pack: PackType) -> str:
    if pack.art:
        return str(pack.art.url)
    return drawing_url(pack.drawing, pack.slug, f"{nearest_palette(pack.colour)} {pack.name}")
