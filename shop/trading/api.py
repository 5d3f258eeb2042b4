"""REST routes to offer, accept and cancel trades, to find partners and to keep them away."""

from typing import Any

from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework import mixins
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.players import find_player
from collecting.api.base import PLAYER_PARAMETER, GameEndpoint, Who
from collecting.display import game_cards
from collecting.editing import editing
from collecting.models.games import Role
from shop.trading import listing, policy, preferences, serializers, trades
from shop.trading.matching import matches_for
from shop.trading.models import Trade, TradeBlock
from shop.trading.needs import warnings_about
from shop.trading.pairs import one_sided_pairs
from shop.trading.worth import Appraiser


class TradeEndpoint(GameEndpoint):
    serializer_class = serializers.TradeSerializer
    queryset = Trade.objects.none()

    def get_serializer_context(self) -> dict[str, Any]:
        context = super().get_serializer_context()
        return context | {"appraiser": Appraiser(context["game"])}

    def answer(self, trade: Trade, status: int = 200) -> Response:
        return Response(self.get_serializer(trade).data, status)


class Trades(mixins.ListModelMixin, TradeEndpoint):
    def get_queryset(self) -> QuerySet[Trade]:
        asked = serializers.TradeFilterSerializer(data=self.request.query_params.dict())
        asked.is_valid(raise_exception=True)
        filters = asked.validated_data
        mine, board = listing.trades_of(self.wallet), listing.board_for(self.wallet)
        found = {"mine": mine, "board": board, "all": mine | board}[filters["scope"]]
        if "card" in filters:
            face = game_cards(self.game).by_code.get(filters["card"])
            found = listing.with_cards(found, [face.id] if face else [])
        return listing.still_open(found) if filters["open"] else found

    @extend_schema(parameters=[serializers.TradeFilterSerializer, PLAYER_PARAMETER])
    def get(self, request: Request, game: str) -> Response:
        """The player's trades and the board's open offers, newest first."""
        return self.list(request)

    @extend_schema(request=serializers.NewTradeSerializer, responses={201: serializers.TradeSerializer})
    def post(self, request: Request, game: str) -> Response:
        """Offers a trade to one player, or posts it on the board."""
        policy.require_trading(self.game)
        terms = self.valid(serializers.NewTradeSerializer)
        to = terms["to"] and find_player(terms["to"], "to", game=self.game)
        answered = terms["counter_to"] and listing.find_trade(self.wallet, terms["counter_to"])
        return self.answer(trades.offer(self.wallet, to, terms["give"], terms["take"], answered), 201)


class OneTrade(TradeEndpoint):
    @extend_schema(parameters=[PLAYER_PARAMETER])
    def get(self, request: Request, game: str, trade: int) -> Response:
        """One trade."""
        return self.answer(listing.find_trade(self.wallet, trade))


class Acceptance(TradeEndpoint):
    @extend_schema(request=None)
    def post(self, request: Request, game: str, trade: int) -> Response:
        """Accepts a trade. Both sides move, or nothing does."""
        return self.answer(trades.accept(self.wallet, listing.find_trade(self.wallet, trade)))


class Cancellation(TradeEndpoint):
    @extend_schema(request=None)
    def post(self, request: Request, game: str, trade: int) -> Response:
        """Withdraws your offer, or declines one made to you. What it held goes back to its maker."""
        return self.answer(trades.cancel(self.wallet, listing.find_trade(self.wallet, trade)))


class TradePreview(GameEndpoint):
    changes_nothing = True

    @extend_schema(request=serializers.TradeTermsSerializer, responses=serializers.TradePreviewSerializer)
    def post(self, request: Request, game: str) -> Response:
        """Weighs both sides of some terms, and warns of what you would miss. Nothing is stored."""
        policy.require_trading(self.game)
        give, take = trades.check_terms(self.game, **self.valid(serializers.TradeTermsSerializer))
        packs = serializers.packs_to_pull(Appraiser(self.game), give, take)
        return Response({"packs_to_pull": packs, "warnings": warnings_about(self.wallet, give)})


class TradeMatches(GameEndpoint):
    @extend_schema(parameters=[PLAYER_PARAMETER], responses=serializers.TradeMatchesSerializer)
    def get(self, request: Request, game: str) -> Response:
        """The players who can spare what this one needs, best first, each with a trade to propose."""
        findable = preferences.preferences_of(self.wallet).findable
        found = {"results": matches_for(self.wallet), "next": None, "findable": findable}
        return Response(serializers.TradeMatchesSerializer(found).data)


class TradePreferences(GameEndpoint):
    serializer_class = serializers.TradePreferencesSerializer

    @extend_schema(parameters=[PLAYER_PARAMETER])
    def get(self, request: Request, game: str) -> Response:
        """Whether the player can be found by their cards and wishlist, and whether they take offers."""
        return Response(self.get_serializer(preferences.preferences_of(self.wallet)).data)

    def patch(self, request: Request, game: str) -> Response:
        """Changes either choice."""
        choices = self.get_serializer(data=request.data, partial=True)
        choices.is_valid(raise_exception=True)
        trader = preferences.save_preferences(self.wallet, **choices.validated_data)
        return Response(self.get_serializer(trader).data)


class Rules(GameEndpoint):
    readers, writers = Who.ANYONE, Who.DESIGNER
    serializer_class = serializers.TradingRulesSerializer

    def get(self, request: Request, game: str) -> Response:
        """The game's rules for trading, as in the game file."""
        is_designer = self.game.allows(request.user, Role.DESIGNER)
        return Response((policy.rules_of if is_designer else policy.public_rules)(self.game).model_dump())

    def put(self, request: Request, game: str) -> Response:
        """Replaces the rules. What is left out takes its default."""
        with editing(self.game, self.user) as edit:
            policy.save_rules(edit, policy.read_rules(request.data))
        return self.get(request, game)


class OneSidedPairs(GameEndpoint):
    readers = Who.SUPPORT_OR_SERVER

    @extend_schema(responses=serializers.TradePairsSerializer)
    def get(self, request: Request, game: str) -> Response:
        """The pairs of players between whom goods have lately flowed most one way."""
        return Response(serializers.TradePairsSerializer({"results": one_sided_pairs(self.game)}).data)


class TradeBlocks(mixins.ListModelMixin, GameEndpoint):
    serializer_class = serializers.TradeBlockSerializer
    queryset = TradeBlock.objects.none()

    def get_queryset(self) -> QuerySet[TradeBlock]:
        return preferences.blocks_of(self.wallet)

    @extend_schema(parameters=[PLAYER_PARAMETER])
    def get(self, request: Request, game: str) -> Response:
        """The players whom this one has blocked."""
        return self.list(request)


class OneTradeBlock(GameEndpoint):
    @extend_schema(request=None, responses={204: None})
    def put(self, request: Request, game: str, name: str) -> Response:
        """Blocks a player: neither can offer to the other, or see the other's offers on the board."""
        preferences.block(self.wallet, find_player(name, game=self.game))
        return Response(status=204)

    @extend_schema(responses={204: None})
    def delete(self, request: Request, game: str, name: str) -> Response:
        """Lifts a block."""
        preferences.unblock(self.wallet, find_player(name, game=self.game, active_only=False))
        return Response(status=204)
