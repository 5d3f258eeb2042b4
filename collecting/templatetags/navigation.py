"""The tabs of a game."""

from typing import Any

from django import template
from django.template import Context
from django.urls import NoReverseMatch, reverse
from django.utils.translation import gettext_lazy as _

from collecting.access import may_create_games
from collecting.models import Game

register = template.Library()
register.filter(may_create_games)

TABS = {
    "packs": _("Packs"),
    "collection": _("Collection"),
    "decks": _("Decks"),
    "play": _("Play"),
    "tables": _("Tables"),
    "history": _("History"),
    "wallet": _("Wallet"),
}
OWNER_TABS = {**TABS, "game-admin": _("Manage")}


@register.inclusion_tag("parts/tabs.html", takes_context=True)
def game_tabs(context: Context, game: Game) -> dict[str, Any]:
    request = context["request"]
    tabs = []
    for name, label in (OWNER_TABS if game.role_of(request.user) else TABS).items():
        if name == "play" and not game.duel:
            continue
        try:
            url = reverse(name, args=[game.slug])
        except NoReverseMatch:
            continue
        tabs.append({"url": url, "label": label, "current": request.path.startswith(url)})
    return {"tabs": tabs}
