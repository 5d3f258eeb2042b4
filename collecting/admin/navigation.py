"""The admin's side bar. Pages of the apps above this one are listed by URL name."""

from typing import Any, NamedTuple

from django.http import HttpRequest
from django.urls import NoReverseMatch, resolve, reverse
from django.utils.translation import gettext_lazy as _

from collecting.models.games import Game, Role

GAME_LINKS = [
    (
        _("Design"),
        [
            ("game-admin", _("Overview"), "home"),
            ("game-admin:collecting", _("Collecting"), "paid"),
            ("game-admin:cards", _("Cards"), "style"),
            ("card-faces", _("Card faces"), "image"),
            ("card-attributes", _("Attributes"), "label"),
            ("sets:sets", _("Sets"), "event_upcoming"),
            ("card-variants", _("Variants"), "auto_awesome"),
            ("game-admin:packs", _("Packs and boxes"), "package_2"),
            ("game-admin:decks", _("Decks and stacks"), "stacks"),
            ("importing:upload", _("Import"), "upload_file"),
        ],
    ),
    (
        _("Live"),
        [
            ("calendar", _("Calendar"), "calendar_month"),
            ("offers:list", _("Offers"), "sell"),
            ("quests:list", _("Quests"), "flag"),
            ("tournaments-admin", _("Events"), "emoji_events"),
            ("gift-codes:batches", _("Gift codes"), "qr_code_2"),
            ("trading:rules", _("Trading"), "swap_horiz"),
        ],
    ),
    (
        _("Balance"),
        [
            ("balancing:check", _("Check"), "fact_check"),
            ("balancing:calendar-forecast", _("Calendar forecast"), "timeline"),
            ("balancing:forecast", _("Forecast"), "query_stats"),
            ("drafting-admin", _("Drafting"), "playing_cards"),
            ("balancing:dashboard", _("Dashboard"), "monitoring"),
        ],
    ),
    (
        _("Run"),
        [
            ("desk:players", _("Players"), "person_search"),
            ("invitations:list", _("Invitations"), "mail"),
            ("admin:shop_grant_give", _("Grants"), "redeem"),
            ("desk:mass-grants", _("Give to many"), "groups"),
            ("trading:desk", _("Trades"), "handshake"),
            ("announcements", _("Announcements"), "campaign"),
            ("admin:shop_purchase_changelist", _("Purchases"), "shopping_bag"),
            ("admin:matches_reward_changelist", _("Rewards"), "trophy"),
        ],
    ),
    (
        _("Manage"),
        [
            ("game-admin:members", _("Members"), "group"),
            ("game-admin:keys", _("Server keys"), "key"),
            ("origins", _("Web clients"), "language"),
            ("webhooks:webhooks", _("Webhooks"), "webhook"),
            ("game-admin:changes", _("Change log"), "history"),
            ("game-admin:deleted", _("Deleted"), "restore_from_trash"),
            ("game-admin:settings", _("Settings"), "settings"),
        ],
    ),
]


class Link(NamedTuple):
    url: str
    label: object
    icon: str


def focus_on(request: HttpRequest, game: Game, role: Role | None = None) -> None:
    """Note which game this request is about. The caller has checked that the user has a role in it."""
    request.admin_game = game  # type: ignore[attr-defined]
    request.admin_role = role or game.role_of(request.user)  # type: ignore[attr-defined]


def file_under(request: HttpRequest, url: str) -> None:
    """Have the side bar mark the link to which that address belongs, and not the request's own."""
    request.admin_path = url  # type: ignore[attr-defined]


def navigation(request: HttpRequest, apps: list[dict[str, Any]]) -> dict[str, Any]:
    """Return what the side bar's template needs."""
    game: Game | None = getattr(request, "admin_game", None)
    role: Role | None = getattr(request, "admin_role", None)
    groups: list[tuple[object, list[Link]]] = []
    if game and role:
        groups = game_links(game, role)
    else:
        own = [("admin:index", _("Your games"), "style"), ("quotas:own", _("Quotas"), "data_usage")]
        groups.append(("", [Link(reverse(name), label, icon) for name, label, icon in own]))
        if request.user.is_staff or request.user.is_superuser:
            models = [model for app in apps for model in app["models"] if model["admin_url"]]
            groups.append((_("Site"), [Link(model["admin_url"], model["name"], "table") for model in models]))
    urls = [link.url for _title, links in groups for link in links]
    path = getattr(request, "admin_path", request.path)
    current = max((url for url in urls if path.startswith(url.split("?")[0])), key=len, default="")
    groups = [group for group in groups if group[1]]
    return {"game": game, "role": role, "link_groups": groups, "current_link": current}


def game_links(game: Game, role: Role) -> list[tuple[object, list[Link]]]:
    """List the links to the pages that admit this role, under their headings."""
    groups: list[tuple[object, list[Link]]] = []
    for title, entries in GAME_LINKS:
        links = [Link(game_url(name, game), label, icon) for name, label, icon in entries]
        groups.append((title, [link for link in links if link.url and _admits(link.url, role)]))
    return groups


def _admits(url: str, role: Role) -> bool:
    if role is Role.OWNER:
        return True
    view = resolve(url.partition("?")[0]).func
    return role in getattr(getattr(view, "model_admin", view), "roles", ())


def game_url(name: str, game: Game) -> str:
    """Return the address of a game's page by its URL name, or "" if there is no such page."""
    try:
        if name.endswith("_changelist"):
            return f"{reverse(name)}?game={game.slug}"
        return reverse(name, args=[game.slug])
    except NoReverseMatch:
        return ""
