from django.apps import AppConfig

from guards.features import feature_modules


class CollectingConfig(AppConfig):
    name = "collecting"
    default_auto_field = "django.db.models.BigAutoField"

    def ready(self) -> None:
        """Connect the signal receivers of every feature, which keeps them in a `receivers.py`."""
        feature_modules("receivers")
