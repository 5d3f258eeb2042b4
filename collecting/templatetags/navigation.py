"""The tabs of a game."""

from functools import lru_cache
from typing import Any

from django import template
from django.template import Context
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from collecting.access import may_create_games
from collecting.models import Game
from collecting.templatetags.fragments import fragment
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


@register.simple_tag(takes_context=True)
def game_tabs(context: Context, game: Game) -> str:
    """Draw the game's tabs, with that of the request's page marked."""
    request = context["request"]
    labels = _tabs_of(game, bool(game.role_of(request.user)))
    tabs = tuple(
        (_url(name, game.slug), str(label)) for name, label in labels.items() if name != "play" or game.duel
    )
    current = tuple(url for url, _label in tabs if request.path.startswith(url))
    return fragment("parts/tabs.html", tabs=tabs, current=current)


@lru_cache(maxsize=4096)
def _url(name: str, slug: str) -> str:
    return reverse(name, args=[slug])
