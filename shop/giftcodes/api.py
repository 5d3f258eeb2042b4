"""REST routes to make, list, revoke and redeem gift codes."""

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import mixins
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.models import User
from collecting.api.base import GameEndpoint, Who
from guards.rates import client_address
from shop.giftcodes import serializers
from shop.giftcodes.issuing import batches_of, issue_codes, revoke_codes
from shop.giftcodes.models import GiftBatch, GiftCode
from shop.giftcodes.redeeming import find_code, redeem
from shop.serializers import wallet_json


class GiftCodeEndpoint(GameEndpoint):
    readers = writers = Who.SUPPORT_OR_SERVER

    @property
    def by(self) -> User | None:
        return None if self.server_key else self.user

    def batch(self, pk: int) -> GiftBatch:
        return get_object_or_404(batches_of(self.game), pk=pk)


class Batches(mixins.ListModelMixin, GiftCodeEndpoint):
    serializer_class = serializers.GiftBatchSerializer
    queryset = GiftBatch.objects.none()

    def get_queryset(self) -> QuerySet[GiftBatch]:
        return batches_of(self.game)

    def get(self, request: Request, game: str) -> Response:
        """The game's batches of gift codes, newest first."""
        return self.list(request)

    @extend_schema(
        request=serializers.NewGiftCodesSerializer, responses={201: serializers.IssuedGiftCodesSerializer}
    )
    def post(self, request: Request, game: str) -> Response:
        """Makes one code for many players, or a batch of codes."""
        batch = issue_codes(self.game, self.by, **self.valid(serializers.NewGiftCodesSerializer))
        return Response(serializers.IssuedGiftCodesSerializer(self.batch(batch.pk)).data, 201)


class Codes(mixins.ListModelMixin, GiftCodeEndpoint):
    serializer_class = serializers.GiftCodeSerializer
    queryset = GiftCode.objects.none()
    ordering = ("id",)

    def get_queryset(self) -> QuerySet[GiftCode]:
        return self.game.gift_codes.filter(batch=self.batch(self.kwargs["batch"]))

    def get(self, request: Request, game: str, batch: int) -> Response:
        """A batch's codes, with their links and how often each was used."""
        return self.list(request)


class Revocation(GiftCodeEndpoint):
    @extend_schema(request=serializers.RevocationSerializer, responses=serializers.GiftBatchSerializer)
    def post(self, request: Request, game: str, batch: int) -> Response:
        """Revokes one of a batch's codes, or all of them. Players keep what they got."""
        revoke_codes(self.batch(batch), self.by, **self.valid(serializers.RevocationSerializer))
        return Response(serializers.GiftBatchSerializer(self.batch(batch)).data)


class Redemptions(GameEndpoint):
    @extend_schema(request=serializers.TypedCodeSerializer, responses={201: serializers.RedemptionSerializer})
    def post(self, request: Request, game: str) -> Response:
        """Redeems a gift code. Case, spaces, dashes and look-alike letters do not matter."""
        address = None if self.server_key else client_address(request)  # a server's is all of its players'
        code = find_code(self.game, self.valid(serializers.TypedCodeSerializer)["code"], self.wallet, address)
        redemption, given = redeem(self.wallet, code)
        gift = {"id": redemption.pk, "name": code.batch.title, "goods": code.batch.goods}
        return Response(gift | wallet_json(redemption.wallet, given.sealed), 201)
