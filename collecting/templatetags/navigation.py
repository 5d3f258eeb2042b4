"""The tabs of a game."""

from typing import Any

from django import template
from django.template import Context
from django.urls import NoReverseMatch, reverse
from django.utils.translation import gettext_lazy as _

from collecting.access import may_create_games
from collecting.models import Game
from guards.features import feature_modules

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


def _tabs_of(game: Game, is_member: bool) -> dict[str, Any]:
    """Return the label of each tab by URL name. A feature adds its own by `tabs_of(game)` in a `tabs.py`."""
    added = {
        name: label for module in feature_modules("tabs") for name, label in module.tabs_of(game).items()
    }
    usual = list((OWNER_TABS if is_member else TABS).items())
    place = list(TABS).index("history")
    return dict([*usual[:place], *added.items(), *usual[place:]])


@register.inclusion_tag("parts/tabs.html", takes_context=True)
def game_tabs(context: Context, game: Game) -> dict[str, Any]:
    request = context["request"]
    tabs = []
    for name, label in _tabs_of(game, bool(game.role_of(request.user))).items():
        if name == "play" and not game.duel:
            continue
        try:
            url = reverse(name, args=[game.slug])
        except NoReverseMatch:
            continue
        tabs.append({"url": url, "label": label, "current": request.path.startswith(url)})
    return {"tabs": tabs}
