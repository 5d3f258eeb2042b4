"""REST routes for a pack's odds."""

from typing import Any

from drf_spectacular.plumbing import resolve_type_hint
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from boosters.odds import Odds
from collecting.api.base import GameEndpoint, Who
from collecting.odds.published import current_odds, earlier_odds, pack_with_odds, period_numbered, periods

ODDS = {200: resolve_type_hint(Odds)}


class OddsPeriodSerializer(serializers.Serializer[Any]):
    version = serializers.IntegerField()
    since = serializers.DateTimeField()
    until = serializers.DateTimeField(allow_null=True)
    fingerprint = serializers.CharField(
        help_text="Verifying a receipt gives that of the odds it was dealt under."
    )


class OddsHistorySerializer(serializers.Serializer[Any]):
    results = OddsPeriodSerializer(many=True)


class PackOdds(GameEndpoint):
    readers, previews = Who.ANYONE, True

    @extend_schema(responses=ODDS)
    def get(self, request: Request, game: str, pack: str) -> Response:
        """Exact odds for each tier and card, before pity and duplicate protection; and the pity rules."""
        return Response(current_odds(pack_with_odds(self.game, pack)))


class OddsHistory(GameEndpoint):
    readers, previews = Who.ANYONE, True

    @extend_schema(responses=OddsHistorySerializer, operation_id="packs_odds_versions_list")
    def get(self, request: Request, game: str, pack: str) -> Response:
        """When each version of the odds was in force, newest first."""
        return Response(OddsHistorySerializer({"results": periods(pack_with_odds(self.game, pack))}).data)


class EarlierOdds(GameEndpoint):
    readers, previews = Who.ANYONE, True

    @extend_schema(responses=ODDS)
    def get(self, request: Request, game: str, pack: str, version: int) -> Response:
        """The odds as they were in one version."""
        period = period_numbered(periods(pack_with_odds(self.game, pack)), version)
        return Response(earlier_odds(self.game, period))
