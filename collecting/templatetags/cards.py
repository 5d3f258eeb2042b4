"""Cards, wrappers, boxes and prices, each drawn by one template wherever it appears."""

from typing import Any

from django import template
from django.template import Context
from django.template.loader import render_to_string
from django.templatetags.static import static
from django.utils.html import format_html
from django.utils.translation import get_language

from collecting.art.drawings import drawing_url
from collecting.art.palettes import nearest_palette
from collecting.attributes.settings import as_text
from collecting.display import CardFace, RarityLook, game_look
from collecting.journal.currencies import currencies_of, currency_named
from collecting.models import MAIN, Box, Currency, Game, PackType
from guards.caching import kept
from guards.images import picture_size, picture_url, small_picture_url

register = template.Library()

GEM_SHAPES = 8
SAME_SHAPE = 0.04  # a picture within this share of its game's shape fills its place


@register.simple_tag(name="card")
def render_card(face: CardFace, large: bool = False) -> str:
    """Draw a card. Unless it is `large`, it loads a small copy of its picture."""
    return _drawn(face, attribute_facts(face), large and bool(face.art), get_language())


@register.filter
def attribute_facts(face: CardFace) -> tuple[tuple[str, str, str], ...]:
    """List the title, corner and text of each attribute that players see on this card."""
    shown = (each for each in face.design.attributes if each.name in face.attributes)
    return tuple((each.title, each.corner, as_text(face.attributes[each.name])) for each in shown)


@kept
def _drawn(face: CardFace, facts: tuple[tuple[str, str, str], ...], large: bool, language: str | None) -> str:
    """Draw a card, from the cache if it can: a page shows dozens."""
    corners = {} if face.is_picture else {corner: text for _title, corner, text in facts if corner and text}
    if face.in_duel:  # its figures take the top
        corners = {corner: text for corner, text in corners.items() if corner.startswith("bottom")}
    on_face = face.in_duel or not face.is_picture
    context = {
        "face": face,
        "facts": facts,
        "corners": corners,
        "src": face.art_url if large else face.small_art_url,
        "shows_cost": on_face and face.cost is not None and "top-left" not in corners,
        "shows_power": on_face and face.power is not None and "top-right" not in corners,
        "back_url": picture_url(face.back_art),
        "own_ability": "" if "ability" in face.filled_in else face.ability_text,
    }
    if face.is_picture and (size := picture_size(face.art)):
        wideness = size[0] / size[1] / face.design.shape
        context |= {"size": size, "is_tall": wideness < 1, "is_odd": abs(wideness - 1) > SAME_SHAPE}
    return render_to_string("parts/card.html", context)


@register.simple_tag(takes_context=True)
def card_styles(context: Context, game: Game) -> str:
    """Give the page the shape of the game's cards, and its card back."""
    rules = f"--card-shape:{game_look(game).shape:.4f}"
    if game.card_back:
        rules += f";--card-back:url({small_picture_url(str(game.card_back.name))});--back-edge:0"
    nonce = getattr(context["request"], "csp_nonce", "")
    return format_html('<style nonce="{}">body{{{}}}</style>', nonce, rules)


register.filter("attribute_text", as_text)
register.filter(currency_named)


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
    return [game.colour, *game_look(game).colours]


def _pack_art(pack: PackType) -> str:
    if pack.art:
        return str(pack.art.url)
    return drawing_url(pack.drawing, pack.slug, f"{nearest_palette(pack.colour)} {pack.name}")
