from django.apps import AppConfig


class OperationsConfig(AppConfig):
    name = "operations"
    default_auto_field = "django.db.models.BigAutoField"

    def ready(self) -> None:
        from corsheaders.signals import check_request_enabled

        from operations.account.deleting import guard_against_late_writes
        from operations.clients.origins import allows_origin

        guard_against_late_writes()
        check_request_enabled.connect(allows_origin)
