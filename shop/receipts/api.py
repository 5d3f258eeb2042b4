"""REST routes to fetch and to verify a receipt."""

from typing import Any

from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import serializers
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response

from boosters.receipts import NotAReceipt, verify
from guards.endpoints import Endpoint
from guards.refusals import Invalid
from shop.api import OwnOpenings
from shop.receipts.issuing import receipt_of


class ReceiptSerializer(serializers.Serializer[Any]):
    format = serializers.IntegerField()
    opening = serializers.IntegerField()
    game = serializers.CharField()
    pack = serializers.CharField()
    sealed = serializers.IntegerField()
    acquired_at = serializers.DateTimeField()
    opened_at = serializers.DateTimeField()
    commitment = serializers.CharField(help_text="SHA-256 of server_seed, shown while the pack was sealed.")
    server_seed = serializers.CharField()
    client_seed = serializers.CharField(allow_blank=True)
    cards = serializers.ListField(child=serializers.DictField(), help_text="As in the opening.")
    state = serializers.DictField(help_text="The pity and ownership that the deal read.")
    recipe_hash = serializers.CharField()
    recipe = serializers.DictField()
    checksum = serializers.CharField()


class VerdictSerializer(serializers.Serializer[Any]):
    ok = serializers.BooleanField()
    checks = serializers.DictField(child=serializers.BooleanField())
    faults = serializers.ListField(child=serializers.CharField())
    fingerprint = serializers.CharField(
        source="odds_digest", allow_null=True, help_text="Of the pack's odds."
    )


class OpeningReceipt(OwnOpenings):
    @extend_schema(responses=ReceiptSerializer)
    def get(self, request: Request, **route: Any) -> Response:
        """All that is needed to deal one of the caller's opened packs again."""
        return Response(receipt_of(self.game, self.get_object()))


class VerifyReceipt(Endpoint):
    permission_classes = (AllowAny,)

    @extend_schema(
        request=ReceiptSerializer,
        responses=VerdictSerializer,
        parameters=[OpenApiParameter("commitment", description="As noted while the pack was sealed.")],
    )
    def post(self, request: Request) -> Response:
        """Deals the pack again from the receipt alone. A receipt that fails is still answered with 200."""
        try:
            verdict = verify(request.data, request.query_params.get("commitment", ""))
        except NotAReceipt as error:
            raise Invalid(error) from error
        return Response(VerdictSerializer(verdict).data)
