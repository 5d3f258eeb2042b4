"""REST routes for quests."""

from typing import Any

from django.utils import timezone
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.players import find_player
from collecting.api.base import GameEndpoint, Who
from collecting.api.goods_parts import GoodsParts
from shop.quests.counting import report_progress
from shop.quests.models import Quest
from shop.quests.serializers import ProgressReportSerializer, QuestSerializer
from shop.quests.standing import quests_on


class Quests(GoodsParts):
    """The quests that are on, with the player's progress. A designer sees every quest."""

    serializer_class = QuestSerializer
    queryset = Quest.objects.all()

    def shown_to_players(self) -> list[Any]:
        return quests_on(self.game, timezone.now())


class Progress(GameEndpoint):
    writers = Who.SUPPORT_OR_SERVER
    reads_player_itself = True

    @extend_schema(request=ProgressReportSerializer, responses={201: QuestSerializer})
    def post(self, request: Request, game: str, slug: str) -> Response:
        """Adds to a player's progress with a quest whose goal is “custom”."""
        report = self.valid(ProgressReportSerializer)
        player = find_player(report["player"], game=self.game)
        standing = report_progress(self.game, player, slug, report.get("amount", 1))
        context = {"game": self.game, "standings": {standing.quest.pk: standing}}
        return Response(QuestSerializer(standing.quest, context=context).data, 201)
