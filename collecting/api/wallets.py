from typing import Any

from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework import mixins, serializers
from rest_framework.request import Request
from rest_framework.response import Response

from collecting.api.base import GameEndpoint
from collecting.models import LedgerEntry


class WalletSerializer(serializers.Serializer[Any]):
    currency = serializers.CharField()
    balance = serializers.IntegerField()


class LedgerEntrySerializer(serializers.ModelSerializer[LedgerEntry]):
    class Meta:
        model = LedgerEntry
        fields = ["id", "amount", "balance", "reason", "note", "created_at"]


class OwnWallet(GameEndpoint):
    @extend_schema(responses=WalletSerializer)
    def get(self, request: Request, game: str) -> Response:
        """The caller's balance in this game."""
        return Response({"currency": self.game.currency, "balance": self.wallet.balance})


class Ledger(mixins.ListModelMixin, GameEndpoint):
    serializer_class = LedgerEntrySerializer
    queryset = LedgerEntry.objects.none()

    def get_queryset(self) -> QuerySet[LedgerEntry]:
        return self.wallet.ledger.all()

    def get(self, request: Request, game: str) -> Response:
        """Every change of the caller's balance, newest first."""
        return self.list(request)
