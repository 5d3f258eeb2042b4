from django.contrib import admin
from django.utils.translation import gettext_lazy as _
from unfold.decorators import display

from collecting.admin.lists import GameScopedAdmin
from matches.models import Reward

Status = Reward.Status


@admin.register(Reward)
class RewardAdmin(GameScopedAdmin):
    game_path = "wallet__game"
    list_display = ["created_at", "player", "game", "match_name", "result", "amount", "withheld", "standing"]
    list_filter = ["status", "unplayed", "outcome", "match__against", "match__built_in"]
    list_select_related = ["match", "wallet__user", "wallet__game"]
    search_fields = ["wallet__user__username", "wallet__user__display_name", "match__external_id"]
    ordering = ["-id"]

    @admin.display(description=_("player"), ordering="wallet__user__username")
    def player(self, reward: Reward) -> str:
        return reward.wallet.user.shown_name

    @admin.display(description=_("game"))
    def game(self, reward: Reward) -> str:
        return reward.wallet.game.name

    @admin.display(description=_("match"))
    def match_name(self, reward: Reward) -> str:
        name = _("Duel") if reward.match.built_in else reward.match.external_id
        return f"{name} · {reward.match.get_against_display()}"

    @admin.display(description=_("result"))
    def result(self, reward: Reward) -> str:
        return str(reward.get_outcome_display() if reward.completed else _("Left"))

    @display(
        description="status",
        ordering="status",
        label={Status.PENDING: "info", Status.PAID: "success", Status.CAPPED: "warning"},
    )
    def standing(self, reward: Reward) -> tuple[str, str]:
        return reward.status, reward.get_unplayed_display() or reward.get_status_display()
