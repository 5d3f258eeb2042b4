"""Lists what a program can rely on: names and their arguments, routes, REST fields, commands and settings."""

import inspect
import pkgutil
import tomllib
from importlib import import_module
from pathlib import Path

from django.conf import settings
from django.core.management import get_commands, load_command_class
from django.urls import URLResolver, get_resolver
from drf_spectacular.generators import SchemaGenerator

ROOT = Path(settings.TEMPLATES[0]["DIRS"][0]).parent
PACKAGES = tomllib.loads((ROOT / "pyproject.toml").read_text())["tool"]["importlinter"]["root_packages"]
INSIDE = ("cardgame.serving", "cardgame.postgresql.prepared", "cardgame.__main__")
METHODS = ("get", "post", "put", "patch", "delete")


def surface():
    """Return {what: its parts}. A later release may add to either, and may not take away."""
    return {
        **dict(_names()),
        **dict(_routes(get_resolver())),
        **dict(_rest()),
        **dict(_commands()),
        "settings": _settings(),
    }


def parts_of(thing):
    """Return a function's parameters in order, or the public members that a class of ours has."""
    if inspect.isclass(thing):
        ours = [each for each in thing.__mro__ if each.__module__.split(".")[0] in PACKAGES]
        members = {name for each in ours for name in (*vars(each), *inspect.get_annotations(each))}
        return sorted(name for name in members if not name.startswith("_"))
    return list(inspect.signature(thing).parameters)


def _names():
    for package in PACKAGES:
        for found in pkgutil.walk_packages([str(ROOT / package)], f"{package}."):
            if found.name.startswith(INSIDE) or ".migrations" in found.name:
                continue
            yield f"module {found.name}", []
            for name, thing in vars(import_module(found.name)).items():
                defined_here = getattr(thing, "__module__", None) == found.name and callable(thing)
                if defined_here and not name.startswith("_") and hasattr(thing, "__name__"):
                    yield f"name {found.name}:{name}", parts_of(thing)


def _routes(resolver, start="", namespace=""):
    for entry in resolver.url_patterns:
        route = start + str(entry.pattern)
        if isinstance(entry, URLResolver):
            yield from _routes(
                entry, route, f"{namespace}{entry.namespace}:" if entry.namespace else namespace
            )
        else:
            yield f"route {route} {namespace + entry.name if entry.name else ''}".strip(), []


def _rest():
    document = SchemaGenerator().get_schema(public=True)

    def fields(schema, path, depth=0):
        if "$ref" in schema:
            schema = document["components"]["schemas"][schema["$ref"].rsplit("/", 1)[1]]
        inside = [*schema.get("allOf", ()), *schema.get("oneOf", ()), *filter(None, [schema.get("items")])]
        for inner in inside:
            yield from fields(inner, path, depth)
        for name, inner in schema.get("properties", {}).items() if depth < 4 else ():
            yield f"{path}.{name}"
            yield from fields(inner, f"{path}.{name}", depth + 1)

    for path, operations in document["paths"].items():
        for method in set(operations) & set(METHODS):
            operation = operations[method]
            found = {f"?{each['name']}" for each in operation.get("parameters", ()) if each["in"] == "query"}
            answers = {status: each for status, each in operation["responses"].items() if status[0] == "2"}
            for side, message in {"body": operation.get("requestBody", {}), **answers}.items():
                for content in message.get("content", {}).values():
                    found.update(fields(content.get("schema", {}), side))
            yield f"rest {method.upper()} {path}", sorted(found)


def _commands():
    for name, app in get_commands().items():
        if app in PACKAGES:
            usage = load_command_class(app, name).create_parser("cardgame", name).format_help().split()
            yield f"command {name}", sorted({word.strip("[],.") for word in usage if word.startswith("--")})


def _settings():
    return sorted(name for name in vars(import_module("cardgame.settings")) if name.isupper())
