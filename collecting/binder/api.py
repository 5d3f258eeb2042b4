from django.http import HttpResponse
from django.utils.http import content_disposition_header
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from collecting.api.base import PLAYER_PARAMETER, GameEndpoint, Who
from collecting.api.paging import page_of_ids
from collecting.binder import serializers, sources, wishing
from collecting.binder.browsing import FiltersSerializer, read_filters
from collecting.binder.completion import Completion
from collecting.binder.contents import Binder, Filters
from collecting.binder.spares import spares_of, summed
from collecting.binder.spreadsheet import as_csv
from collecting.display import find_face
from collecting.models import Holding


class BinderEndpoint(GameEndpoint):
    readers = Who.PLAYER_OR_SERVER
    queryset = Holding.objects.none()

    def binder(self) -> Binder:
        return Binder(self.wallet_in_question())

    def page_of(self, binder: Binder, filters: Filters) -> Response:
        """Answer with the asked page of the cards that the filters find."""
        found = {face.id: face for face in binder.browse(filters)}
        ordered = [face.id for face in binder.index.ordered(filters.sort)]
        ids, following = page_of_ids(self.request, ordered, list(found))
        results = serializers.PocketSerializer([binder.pocket(found[pk]) for pk in ids], many=True).data
        return Response({"next": following, "results": results})


class Collection(BinderEndpoint):
    ordering = ("card_id",)

    @extend_schema(parameters=[PLAYER_PARAMETER], responses=serializers.HoldingSerializer(many=True))
    def get(self, request: Request, game: str) -> Response:
        """List the cards that a player holds."""
        held = self.wallet_in_question().holdings.filter(copies__gt=0).select_related("card__rarity")
        page = self.paginate_queryset(held)
        return self.get_paginated_response(serializers.HoldingSerializer(page, many=True).data)


class CollectionCompletion(BinderEndpoint):
    @extend_schema(parameters=[PLAYER_PARAMETER], responses=serializers.CompletionSerializer)
    def get(self, request: Request, game: str) -> Response:
        """Count the different cards that a player has, by rarity and by set."""
        completion = Completion(self.binder())
        figures = {"game": completion.of_game(), "sets": list(map(completion.of_set, completion.set_names))}
        return Response(serializers.CompletionSerializer(figures).data)


class CollectionExport(BinderEndpoint):
    @extend_schema(
        parameters=[PLAYER_PARAMETER, FiltersSerializer], responses={(200, "text/csv"): OpenApiTypes.STR}
    )
    def get(self, request: Request, game: str) -> HttpResponse:
        """Export the owned cards as CSV, or others with `show`."""
        binder = self.binder()
        faces = binder.browse(read_filters(request.query_params, show="owned"))
        saved_as = content_disposition_header(True, f"{self.game.slug}-collection.csv")
        return HttpResponse(
            as_csv(map(binder.pocket, faces)),
            content_type="text/csv; charset=utf-8",
            headers={"Content-Disposition": saved_as},
        )


class Spares(BinderEndpoint):
    @extend_schema(parameters=[PLAYER_PARAMETER], responses=serializers.SparesSerializer)
    def get(self, request: Request, game: str) -> Response:
        """List the copies that scrapping all spares would take, and what it would pay."""
        spares = spares_of(self.binder())
        return Response(serializers.SparesSerializer({**summed(spares), "cards": spares}).data)


class BinderCards(BinderEndpoint):
    @extend_schema(
        parameters=[PLAYER_PARAMETER, FiltersSerializer], responses=serializers.PocketSerializer(many=True)
    )
    def get(self, request: Request, game: str) -> Response:
        """List the game's cards, owned or missing, searched and filtered."""
        return self.page_of(self.binder(), read_filters(request.query_params))


class BinderCard(BinderEndpoint):
    @extend_schema(parameters=[PLAYER_PARAMETER], responses=serializers.CardInBinderSerializer)
    def get(self, request: Request, game: str, code: str) -> Response:
        """Show one card: the player's copies, its crafting prices, and the packs that it is found in."""
        pocket = self.binder().pocket(find_face(self.game, code))
        card = {**pocket._asdict(), "found_in": sources.found_in(self.game, code)}
        return Response(serializers.CardInBinderSerializer(card).data)


class Wishlist(BinderEndpoint):
    readers = Who.PLAYER

    @extend_schema(responses=serializers.PocketSerializer(many=True))
    def get(self, request: Request, game: str) -> Response:
        """List the cards that the caller wishes for."""
        return self.page_of(Binder(self.wallet), Filters(show="wished"))


class OneWish(GameEndpoint):
    @extend_schema(request=None, responses={204: None})
    def put(self, request: Request, game: str, code: str) -> Response:
        """Put a card on the caller's wishlist."""
        wishing.wish(self.wallet, code)
        return Response(status=204)

    @extend_schema(responses={204: None})
    def delete(self, request: Request, game: str, code: str) -> Response:
        """Take a card off the caller's wishlist."""
        wishing.unwish(self.wallet, code)
        return Response(status=204)


class BestBuys(GameEndpoint):
    @extend_schema(responses=serializers.AdviceSerializer)
    def get(self, request: Request, game: str) -> Response:
        """Say which pack or box gives the best chance at the caller's wishlist for the money."""
        wanted = wishing.still_wanted(Binder(self.wallet))
        advice = {"wanted": wanted, "buys": sources.best_buys(self.game, wanted)}
        return Response(serializers.AdviceSerializer(advice).data)
