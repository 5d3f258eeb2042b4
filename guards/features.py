"""Finds the modules by which a feature takes part in site-wide work, such as the audit."""

from functools import cache
from importlib import import_module
from pathlib import Path
from types import ModuleType

from django.apps import apps


@cache
def feature_modules(name: str) -> list[ModuleType]:
    """Import every module of this name in an app, or in a folder directly inside one."""
    found = []
    for app in apps.get_app_configs():
        folder = Path(app.path)
        for path in [*folder.glob(f"{name}.py"), *sorted(folder.glob(f"*/{name}.py"))]:
            found.append(import_module(".".join([app.name, *path.relative_to(folder).with_suffix("").parts])))
    return found
