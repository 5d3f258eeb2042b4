"""What the REST routes of offers and quests share."""

from typing import Any

from django.db.models import QuerySet

from collecting.api.base import Who
from collecting.api.parts import Parts
from collecting.editing import Edit
from collecting.editing.goods_parts import save_part
from collecting.models import Role


class GoodsParts(Parts):
    """Parts that give goods. Whoever is not a designer sees only those that are live."""

    lookup_field = "slug"

    def shown_to_players(self) -> list[Any]:
        raise NotImplementedError

    @property
    def readers(self) -> Who:  # type: ignore[override]
        return Who.PLAYER if "player" in getattr(self.request, "query_params", ()) else Who.ANYONE

    def get_queryset(self) -> QuerySet[Any]:
        parts = super().get_queryset().select_related("game")
        if not hasattr(self, "game") or (
            "player" not in self.request.query_params and self.game.allows(self.request.user, Role.DESIGNER)
        ):
            return parts
        return parts.filter(pk__in=[part.pk for part in self.shown_to_players()])

    def get_serializer_context(self) -> dict[str, Any]:
        has_player = hasattr(self, "game") and (
            self.request.user.is_authenticated or "player" in self.request.query_params
        )
        return super().get_serializer_context() | {"wallet": self.wallet if has_player else None}

    def save_row(self, edit: Edit, row: Any) -> None:
        save_part(edit, row)
