"""REST routes to fetch and to verify receipts and commitments."""

from typing import Any

from django.db.models import QuerySet
from drf_spectacular.utils import OpenApiParameter, extend_schema, extend_schema_field
from rest_framework import serializers
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response

from boosters.receipts import NotAReceipt, Verdict, verify
from collecting.api.base import GameEndpoint
from guards.endpoints import Endpoint
from guards.refusals import Invalid
from shop.api import OwnOpenings
from shop.models import Sealed
from shop.receipts.issuing import commitments_of, receipt_of
from shop.receipts.keys import UNKNOWN, signed_by
from shop.receipts.models import SigningKey


class SignatureSerializer(serializers.Serializer[Any]):
    site = serializers.CharField(allow_blank=True, help_text="The address that the signer gives as its own.")
    key = serializers.CharField(help_text="An Ed25519 public key, in hex.")
    value = serializers.CharField()


class CommitmentSerializer(serializers.Serializer[Any]):
    format = serializers.IntegerField()
    type = serializers.ChoiceField(["commitment"])
    game = serializers.CharField()
    pack = serializers.CharField()
    sealed = serializers.IntegerField()
    acquired_at = serializers.DateTimeField()
    commitment = serializers.CharField()
    signature = SignatureSerializer()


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
    signature = SignatureSerializer(required=False)
    checksum = serializers.CharField()


class SignedBySerializer(serializers.Serializer[Any]):
    key = serializers.CharField()
    site = serializers.CharField(allow_blank=True, help_text="As the signer claims.")
    status = serializers.ChoiceField([*SigningKey.Status.values, UNKNOWN], help_text="Of the key, here.")
    this_site = serializers.BooleanField(help_text="Whether the key is this site's, and not revoked.")


class VerdictSerializer(serializers.Serializer[Any]):
    ok = serializers.BooleanField()
    checks = serializers.DictField(child=serializers.BooleanField())
    faults = serializers.ListField(child=serializers.CharField())
    fingerprint = serializers.CharField(
        source="odds_digest", allow_null=True, help_text="Of the pack's odds."
    )
    signed_by = serializers.SerializerMethodField()

    @extend_schema_field(SignedBySerializer(allow_null=True))
    def get_signed_by(self, verdict: Verdict) -> dict[str, Any] | None:
        return signed_by(verdict)


class SealedPacks(GameEndpoint):
    serializer_class = CommitmentSerializer
    queryset = Sealed.objects.none()
    ordering = ("id",)

    def get_queryset(self) -> QuerySet[Sealed]:
        return self.wallet.sealed.filter(opened_at=None, box=None).prefetch_related("pack_type")


class Commitments(SealedPacks):
    @extend_schema(responses=CommitmentSerializer(many=True))
    def get(self, request: Request, game: str) -> Response:
        """The signed commitment of each of the caller's sealed packs, oldest first."""
        packs = self.paginate_queryset(self.get_queryset()) or ()
        return self.get_paginated_response(commitments_of(self.game, packs))


class OneCommitment(SealedPacks):
    def get(self, request: Request, **route: Any) -> Response:
        """The signed commitment of one sealed pack."""
        return Response(commitments_of(self.game, [self.get_object()])[0])


class OpeningReceipt(OwnOpenings):
    @extend_schema(responses=ReceiptSerializer)
    def get(self, request: Request, **route: Any) -> Response:
        """All that is needed to deal one of the caller's opened packs again."""
        return Response(receipt_of(self.game, self.get_object()))


class VerifyReceipt(Endpoint):
    permission_classes = (AllowAny,)
    changes_nothing = True

    @extend_schema(
        request=ReceiptSerializer,
        responses=VerdictSerializer,
        parameters=[OpenApiParameter("commitment", description="As noted while the pack was sealed.")],
    )
    def post(self, request: Request) -> Response:
        """Check a receipt or a signed commitment, and say who signed it. One that fails gets 200 too."""
        try:
            verdict = verify(request.data, request.query_params.get("commitment", ""))
        except NotAReceipt as error:
            raise Invalid(error) from error
        return Response(VerdictSerializer(verdict).data)
