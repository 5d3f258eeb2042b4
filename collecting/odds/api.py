"""REST routes for a pack's odds."""

from hashlib import sha256
from typing import Any

from django.http import HttpResponse, HttpResponseBase
from django.utils.cache import get_conditional_response
from drf_spectacular.plumbing import resolve_type_hint
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from boosters.odds import Odds
from collecting.api.base import GameEndpoint, Who
from collecting.odds.published import (
    earlier_odds,
    odds_under,
    pack_with_odds,
    period_numbered,
    periods,
    recipe_in_force,
)
from guards.caching import kept
from guards.exact_json import encode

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
    def get(self, request: Request, game: str, pack: str) -> HttpResponseBase:
        """Exact odds for each tier and card, before pity and duplicate protection; and the pity rules."""
        recipe_in_force(found := pack_with_odds(self.game, pack))
        return _answer(request, found.recipe_digest)


class OddsHistory(GameEndpoint):
    readers, previews = Who.ANYONE, True

    @extend_schema(responses=OddsHistorySerializer, operation_id="packs_odds_versions_list")
    def get(self, request: Request, game: str, pack: str) -> Response:
        """When each version of the odds was in force, newest first."""
        return Response(OddsHistorySerializer({"results": periods(pack_with_odds(self.game, pack))}).data)


class EarlierOdds(GameEndpoint):
    readers, previews = Who.ANYONE, True

    @extend_schema(responses=ODDS)
    def get(self, request: Request, game: str, pack: str, version: int) -> HttpResponseBase:
        """The odds as they were in one version."""
        period = period_numbered(periods(pack_with_odds(self.game, pack)), version)
        earlier_odds(self.game, period)  # which refuses a version that is not public
        return _answer(request, period.recipe_digest)


def _answer(request: Request, recipe_digest: str) -> HttpResponseBase:
    """Answer with a recipe's odds, or with 304 if the caller has them already."""
    body, etag = _encoded(recipe_digest)
    headers = {"ETag": etag, "Cache-Control": "private, no-cache"}
    whole = HttpResponse(body, content_type="application/json", headers=headers)
    return get_conditional_response(request, etag, response=whole) or whole


@kept
def _encoded(recipe_digest: str) -> tuple[bytes, str]:
    body = encode(odds_under(recipe_digest))
    return body, f'"{sha256(body).hexdigest()[:32]}"'
