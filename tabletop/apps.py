from importlib import import_module

from django.apps import AppConfig


class TabletopConfig(AppConfig):
    name = "tabletop"
    default_auto_field = "django.db.models.BigAutoField"

    def ready(self) -> None:
        import_module("tabletop.signals")
