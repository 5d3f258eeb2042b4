"""Every route of the site, found in its URL patterns and filled in with a neighbour's things."""

import re
from dataclasses import dataclass, field
from functools import cache

from django.contrib import admin
from django.contrib.contenttypes.models import ContentType
from django.urls import URLResolver, get_resolver
from drf_spectacular.generators import SchemaGenerator

from collecting.models import Game
from tests.support.faults.rules import ECONOMY
from tests.support.neighbours.features import for_things, merged

METHODS = ("get", "post", "put", "patch", "delete")
PARAMETER = re.compile(r"<(?:\w+:)?(\w+)>")
# A route's parameter, alone or after the word before it: a text, or the name of one of `things_in`.
NAMES = {
    "pack": "standard",
    "box": "box",
    "code": "r2",
    "decks/code": "rares",
    "kind": "card",
    "accounts/name": "vic",
}
NAMES |= {"edit/slug": "standard", "duplicate/slug": "standard", "edit-box/slug": "box"}
IDS = {
    **dict.fromkeys(["openings/pk", "history/pk", "first", "last"], "opening"),
    **dict.fromkeys(["player-decks/pk", "decks/pk"], "deck"),
    **dict.fromkeys(["server-keys/pk", "keys/pk"], "key"),
    **dict.fromkeys(["forecasts/pk", "forecast/pk"], "forecast"),
    **dict.fromkeys(["packs/piece", "pieces/piece"], "pack_piece"),
    "boxes/piece": "box_piece",
    "tokens/pk": "token",
    "rarities/pk": "rarity",
    "matches/pk": "match",
    **{name: name for name in ("table", "duel", "seat", "version")},
}
# Routes written as regular expressions, by how they start.
EXAMPLES = {
    "^api/": "api/nothing/",
    "^art/": "art/1/moth-forest-dusk-1.svg",
    "^media/": "media/{cover}",
    "accounts/^confirm-email/": "accounts/confirm-email/key/",
    "accounts/^password/reset/key/": "accounts/password/reset/key/1-key/",
    "admin/^(?P<app_label>": "admin/matches/",
    "admin/(?P<url>": "admin/nothing/",
    "admin/r/": "admin/r/{table_type}/{table}/",
}


@dataclass(frozen=True)
class Call:
    method: str
    path: str
    body: dict = field(default_factory=dict)
    is_json: bool = False
    route: str = ""


def routes(patterns=None, prefix=""):
    for pattern in get_resolver().url_patterns if patterns is None else patterns:
        if isinstance(pattern, URLResolver):
            yield from routes(pattern.url_patterns, prefix + str(pattern.pattern))
        else:
            yield prefix + str(pattern.pattern), pattern.callback


def calls(things):
    """One for each method of each route."""
    for route, view in routes():
        path = "/" + _address(route, things) + ("?key=r2" if route.endswith("delete/<slug:kind>/") else "")
        rest_view = getattr(view, "cls", None)
        methods = getattr(view, "actions", None) or [name for name in METHODS if hasattr(rest_view, name)]
        for method in [name for name in methods if name in METHODS] if rest_view else ("get", "post"):
            body, is_json = _body(route, method, things) if rest_view else (_fields(things), False)
            if route.endswith("/deleted/") and not rest_view:
                body = {"card": "gone"}
            elif "?key=" in path:
                body = {"key": "r2"}
            for (its_method, end), given in merged("BODIES").items():
                if its_method == method and route.endswith(end):
                    body = for_things(given, things)
            yield Call(method.upper(), path, {} if method == "get" else body, is_json, route)


def _address(route, things):
    for start, example in (EXAMPLES | merged("EXAMPLES")).items():
        if route.startswith(start):
            table_type = ContentType.objects.get(model="table").pk
            return example.format(cover=things.game.cover.name, table_type=table_type, table=things.table)
    assert "^" not in route and "(?" not in route, f"Add an example of {route} to EXAMPLES."

    names, ids = NAMES | merged("NAMES"), IDS | merged("IDS")

    def fill(match):
        name, words = match[1], route[: match.start()].split("/")
        if name == "game":
            return things.game.slug
        if name in ("object_id", "id") and words[0] == "admin":
            return str(_admin_row(words[1], words[2], things))
        for key in (f"{words[-3]}/{name}" if words[-2] == "edit" else "", f"{words[-2]}/{name}", name):
            if key in names or key in ids:
                return names.get(key) or str(getattr(things, ids[key]))
        raise AssertionError(f"Say in a feature's NAMES or IDS what <{name}> stands for in {route}.")

    return PARAMETER.sub(fill, route)


def _admin_row(app, model_name, things):
    """The oldest row is the creator's or the player's: the neighbours' are made after theirs."""
    [model] = [each for each in admin.site._registry if each._meta.label_lower == f"{app}.{model_name}"]
    if model is Game:
        return things.game.pk
    oldest = model._base_manager.order_by("pk").first()
    assert oldest, f"Give the neighbours' world a {model.__name__}."
    return oldest.pk


def _fields(things):
    """By name, a value that would be accepted from whoever has the right."""
    texts = "name=Taken pack=standard card=r2 rarity=Rare player=vic username=vic external_id=new against=ai"
    texts += " mode=challenge kind=card key=gone text=r2 plan=free"
    return dict(pair.split("=") for pair in texts.split()) | {
        **dict.fromkeys(["currency", "quantity", "turn", "x", "copies"], 1),
        **{name: ["r2"] for name in ("codes", "keys", "cards")},
        "packs": ["standard"],
        "plays": [],
        "sealed": [things.sealed],
        "values": {"artist": "Taken"},
        "composition": {"size": 3},
        "players": [{"player": "vic", "outcome": "win", "completed": True}],
        "rarities": [
            {"id": things.rarity, "name": "Taken", "percent": 20},
            {"name": "Common", "percent": 80},
        ],
        **{name: for_things(value, things) for name, value in merged("FIELDS").items()},
    }


@cache
def openapi():
    return SchemaGenerator().get_schema(public=True)


def template_of(route):
    """As the OpenAPI document writes it."""
    return "/" + PARAMETER.sub(r"{\1}", route).replace("{pk}", "{id}")


def _body(route, method, things):
    """The members that the OpenAPI document requires, or else one that it allows; and whether it is JSON."""
    if any(its_method == method and route.endswith(end) for its_method, end in merged("BODIES")):
        return {}, True
    if route.endswith("game-files/"):
        return ECONOMY | {"slug": things.game.slug, "name": "Taken"}, True
    if route.endswith("receipts/verify/"):
        return things.receipt, True
    operation = openapi()["paths"].get(template_of(route), {}).get(method, {})
    if "requestBody" not in operation:
        return {}, True
    media_type, described = next(iter(operation["requestBody"]["content"].items()))
    schema = openapi()["components"]["schemas"][described["schema"]["$ref"].rpartition("/")[2]]
    values = _fields(things) | {"file": None, "code": "new", "slug": "new"}
    if method == "put":
        values |= {"code": "rares" if "decks/" in route else "r2", "cards": {"r2": 1}}
    wanted = schema.get("required") or [name for name in schema["properties"] if name in _fields(things)][:1]
    assert set(wanted) <= set(values), f"Give {set(wanted) - set(values)} of {route} a value in FIELDS."
    body = {name: values[name] for name in wanted}
    return body | ({"currency": 1} if route.endswith("grants/") else {}), "json" in media_type
