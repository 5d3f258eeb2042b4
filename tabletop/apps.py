from importlib import import_module

from django.apps import AppConfig


class TabletopConfig(AppConfig):
    name = "tabletop"

    def ready(self) -> None:
        import_module("tabletop.signals")
