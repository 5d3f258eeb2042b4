"""Creators' colours as CSS classes, because the content security policy forbids style attributes."""

import re
from collections.abc import Iterable

from django import template
from django.template import Context
from django.utils.html import format_html

from guards.caching import kept

register = template.Library()

Rgb = tuple[int, ...]
WHITE, BLACK = (255, 255, 255), (0, 0, 0)
LIGHTEST_SURFACE = (0x30, 0x2A, 0x54)
READABLE = 4.6  # WCAG AA asks for a contrast of 4.5.
HEX_COLOUR = re.compile(r"#[0-9a-fA-F]{6}")


@register.filter
def tint(colour: str | None) -> str:
    """Name the CSS class for a #rrggbb colour. Anything else gets none, and so inherits the game's."""
    return f"tint-{colour[1:].lower()}" if colour and HEX_COLOUR.fullmatch(colour) else ""


@register.simple_tag(takes_context=True)
def tint_styles(context: Context, colours: Iterable[str]) -> str:
    rules = "".join(_rule(colour) for colour in sorted(set(filter(tint, colours))))
    # format_html turns the lazy nonce into text, which is what puts it in the response's header.
    return format_html('<style nonce="{}">{}</style>', getattr(context["request"], "csp_nonce", ""), rules)


def contrast(one: Rgb, other: Rgb) -> float:
    darker, lighter = sorted((_luminance(one), _luminance(other)))
    return (lighter + 0.05) / (darker + 0.05)


def ink_on(background: Rgb) -> Rgb:
    return max(WHITE, BLACK, key=lambda ink: contrast(ink, background))


def as_text(colour: Rgb) -> Rgb:
    """Lighten the colour until it can be read on the site's dark surfaces."""
    while contrast(colour, LIGHTEST_SURFACE) < READABLE:
        colour = tuple(min(255, channel + 8) for channel in colour)
    return colour


@kept
def _rule(colour: str) -> str:
    rgb = tuple(bytes.fromhex(colour[1:]))
    ink, text = bytes(ink_on(rgb)).hex(), bytes(as_text(rgb)).hex()
    return f".{tint(colour)}{{--tint:{colour};--on-tint:#{ink};--tint-text:#{text}}}"


def _luminance(colour: Rgb) -> float:
    shares = (channel / 255 for channel in colour)
    red, green, blue = (s / 12.92 if s <= 0.04045 else float(((s + 0.055) / 1.055) ** 2.4) for s in shares)
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue
