"""What the trading routes take and give."""

from typing import Any

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from collecting.journal.serializers import GoodsField, GoodsSerializer
from guards import limits
from shop.trading.models import Trade, TradeBlock, Trader, TradingRules
from shop.trading.policy import NUMBERS_AND_SWITCHES
from shop.trading.worth import Appraiser

Shape = serializers.Serializer[Any]


@extend_schema_field(GoodsSerializer)
class SideField(serializers.JSONField):
    """One side of a trade, which `check_terms` checks."""


class TradeTermsSerializer(Shape):
    give = SideField(default=dict, help_text="It leaves your collection until the trade ends.")
    take = SideField(default=dict, help_text="Nothing, for a gift.")


class NewTradeSerializer(TradeTermsSerializer):
    to = serializers.CharField(default=None, allow_null=True, max_length=150, help_text="Null: the board.")
    counter_to = serializers.IntegerField(
        default=None, allow_null=True, min_value=1, max_value=limits.MAX_ID, help_text="The trade answered."
    )


class PacksToPullSerializer(Shape):
    """How many packs it takes on average to pull each side. Currency, and cards in no pack, are left out."""

    give = serializers.FloatField()
    take = serializers.FloatField()


def packs_to_pull(appraiser: Appraiser, give: Any, take: Any) -> dict[str, float]:
    return {"give": round(appraiser.worth(give).packs, 2), "take": round(appraiser.worth(take).packs, 2)}


class TradePreviewSerializer(Shape):
    packs_to_pull = PacksToPullSerializer()
    warnings = serializers.ListField(
        child=serializers.CharField(), help_text="Last copies, and decks' needs."
    )


class TradeSerializer(serializers.ModelSerializer[Trade]):
    """Needs an `appraiser` in its context."""

    status = serializers.CharField(source="state", help_text=", ".join(Trade.Status.values))
    maker = serializers.CharField(source="maker.user.username")
    to = serializers.CharField(source="to.user.username", allow_null=True)
    taker = serializers.CharField(source="taker.user.username", allow_null=True)
    give = GoodsField(help_text="From the maker.")
    take = GoodsField(help_text="For the maker.")
    packs_to_pull = serializers.SerializerMethodField()

    class Meta:
        model = Trade
        fields = [
            "id",
            "status",
            "maker",
            "to",
            "taker",
            "give",
            "take",
            "fee_percent",
            "packs_to_pull",
            "counter_to",
            "created_at",
            "expires_at",
            "ended_at",
        ]

    @extend_schema_field(PacksToPullSerializer)
    def get_packs_to_pull(self, trade: Trade) -> dict[str, float]:
        return packs_to_pull(self.context["appraiser"], trade.give, trade.take)


class TradeFilterSerializer(Shape):
    scope = serializers.ChoiceField(
        ["all", "mine", "board"], default="all", help_text="all: yours and the board."
    )
    open = serializers.BooleanField(default=False, help_text="Only those that can still be accepted.")
    card = serializers.CharField(required=False, max_length=100, help_text="A code, on either side.")


class CardCodeField(serializers.CharField):
    def to_representation(self, value: Any) -> str:
        return str(value.code)


class TradeMatchSerializer(Shape):
    player = serializers.CharField(source="wallet.user.username")
    display_name = serializers.CharField(source="wallet.user.shown_name")
    they_have = serializers.ListField(child=CardCodeField())
    they_want = serializers.ListField(child=CardCodeField())
    give = GoodsField(help_text="With `take`, a proposal. Empty if they want none of your spares.")
    take = GoodsField()


class TradeMatchesSerializer(Shape):
    results = TradeMatchSerializer(many=True)
    next = serializers.CharField(allow_null=True, help_text="Always null: only the best are listed.")
    findable = serializers.BooleanField(help_text="Until the player is, the list is empty.")


class TradePreferencesSerializer(serializers.ModelSerializer[Trader]):
    class Meta:
        model = Trader
        fields = ["findable", "takes_offers"]


class UntradeableSerializer(Shape):
    rarities = serializers.ListField(child=serializers.CharField(), required=False)
    sets = serializers.ListField(child=serializers.CharField(), required=False)
    cards = serializers.ListField(child=serializers.CharField(), required=False)


class TradingRulesSerializer(serializers.ModelSerializer[TradingRules]):
    """Describes the rules for OpenAPI. `read_rules` reads them."""

    untradeable = UntradeableSerializer(required=False)

    class Meta:
        model = TradingRules
        fields = [*NUMBERS_AND_SWITCHES, "untradeable"]


class TradePairSerializer(Shape):
    giver = serializers.CharField(source="giver.user.username")
    receiver = serializers.CharField(source="receiver.user.username")
    trades = serializers.IntegerField()
    packs = serializers.FloatField(help_text="What went one way less what came back, in packs to pull.")
    currency = serializers.DictField(child=serializers.IntegerField(), help_text="Likewise, by code.")


class TradePairsSerializer(Shape):
    results = TradePairSerializer(many=True)


class TradeBlockSerializer(serializers.ModelSerializer[TradeBlock]):
    player = serializers.CharField(source="blocked.user.username")

    class Meta:
        model = TradeBlock
        fields = ["player"]
