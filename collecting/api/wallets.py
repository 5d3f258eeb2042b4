"""REST routes for a player's balances and their ledger."""

from typing import Any

from django.db.models import QuerySet
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import mixins, serializers
from rest_framework.request import Request
from rest_framework.response import Response

from collecting.api.base import GameEndpoint
from collecting.journal.currencies import balances_of, require_currencies
from collecting.models import MAIN, LedgerEntry


class WalletSerializer(serializers.Serializer[Any]):
    currency = serializers.CharField()
    balance = serializers.IntegerField()
    balances = serializers.DictField(child=serializers.IntegerField(), help_text="By currency code.")


class LedgerEntrySerializer(serializers.ModelSerializer[LedgerEntry]):
    class Meta:
        model = LedgerEntry
        fields = ["id", "amount", "balance", "reason", "note", "created_at"]


class OwnWallet(GameEndpoint):
    @extend_schema(responses=WalletSerializer)
    def get(self, request: Request, game: str) -> Response:
        """The player's balance in the main currency, and in each of the game's."""
        return Response(
            {
                "currency": self.game.currency,
                "balance": self.wallet.balance,
                "balances": balances_of(self.wallet),
            }
        )


class Ledger(mixins.ListModelMixin, GameEndpoint):
    serializer_class = LedgerEntrySerializer
    queryset = LedgerEntry.objects.none()

    def get_queryset(self) -> QuerySet[LedgerEntry]:
        currency = self.request.query_params.get("currency", MAIN)
        require_currencies(self.game, [currency])
        return self.wallet.ledger.filter(currency=currency)

    @extend_schema(parameters=[OpenApiParameter("currency", description="Its code; by default “main”.")])
    def get(self, request: Request, game: str) -> Response:
        """Every change of the player's balance in one currency, newest first."""
        return self.list(request)
