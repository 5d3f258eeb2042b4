"""The admin's list of quests, and the editor of one."""

from typing import Any

from django import forms
from django.db.models import Count
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from collecting.admin.goods_parts import GoodsPartForm, arrange_part, edit_part
from collecting.admin.pages import designer_page, render_admin
from collecting.display import game_cards
from collecting.editing.goods_parts import problem_of
from collecting.models import Game
from shop.quests.models import QUEST_FIELDS, Quest, QuestProgress


class QuestForm(GoodsPartForm):
    class Meta(GoodsPartForm.Meta):
        model = Quest
        fields = QUEST_FIELDS

    def __init__(self, request: HttpRequest, game: Game, row: Quest) -> None:
        super().__init__(request, game, row)
        shown = game_cards(game)
        for field, names in (
            ("set", [face.set for face in shown.cards]),
            ("rarity", [each.name for each in shown.rarities]),
        ):
            choices = [(name, name or _("Any")) for name in dict.fromkeys(["", *names, getattr(row, field)])]
            self.fields[field].widget = forms.Select(choices=choices)


@designer_page
def quests(request: HttpRequest, game: Game) -> HttpResponse:
    finished = QuestProgress.objects.filter(wallet__game=game, done_at__isnull=False)
    times: dict[Any, int] = dict(finished.values_list("quest").annotate(Count("pk")))
    rows = [(quest, problem_of(quest), times.get(quest.pk, 0)) for quest in game.quests.all()]
    return render_admin(request, "quests/list.html", _("Quests"), {"rows": rows})


@designer_page
def editor(request: HttpRequest, game: Game, slug: str | None = None) -> HttpResponse:
    return edit_part(request, game, QuestForm, slug, "quests", _("New quest"))


@designer_page
@require_POST
def arrange(request: HttpRequest, game: Game, slug: str) -> HttpResponse:
    return arrange_part(request, game, Quest, slug, "quests")
