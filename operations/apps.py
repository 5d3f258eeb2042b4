from django.apps import AppConfig


class OperationsConfig(AppConfig):
    name = "operations"

    def ready(self) -> None:
        from operations.account.deleting import guard_against_late_writes

        guard_against_late_writes()
