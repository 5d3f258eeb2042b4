"""Cards, wrappers, boxes and prices, each drawn by one template wherever it appears."""

from typing import Any

from django import template
from django.template.loader import render_to_string
from django.templatetags.static import static

from collecting.art.drawings import drawing_url

register = template.Library()

GEM_SHAPES = 8


@register.inclusion_tag("parts/card.html")
def card(face: Any) -> dict[str, Any]:
    return {"face": face}


def render_card(face: Any) -> str:
    return render_to_string("parts/card.html", card(face))


@register.inclusion_tag("parts/rarity.html")
def rarity_label(rarity: Any) -> dict[str, Any]:
    return {"rarity": rarity}


@register.filter
def gem(rank: int) -> str:
    return f"gem gem--{rank % GEM_SHAPES}"


@register.inclusion_tag("parts/wrapper.html")
def wrapper(pack: Any, size: int | str | None = None) -> dict[str, Any]:
    return {"pack": pack, "size": size, "art_url": _pack_art(pack)}


@register.inclusion_tag("parts/box.html")
def box(box: Any) -> dict[str, Any]:
    return {"box": box, "art_url": _pack_art(box.pack)}


@register.inclusion_tag("parts/price.html")
def price(game: Any, amount: int) -> dict[str, Any]:
    return {"game": game, "amount": amount}


@register.filter
def coin_url(game: Any) -> str:
    return str(game.currency_icon.url) if game.currency_icon else static("images/coin.svg")


@register.filter
def colours(game: Any) -> list[str]:
    from collecting.faces import showcase

    return [game.colour, *showcase(game).colours]


def _pack_art(pack: Any) -> str:
    return str(pack.art.url) if pack.art else drawing_url(pack.drawing, pack.slug)
