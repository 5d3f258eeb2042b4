"""REST routes for offers and the welcome gift. An offer is bought at purchases/."""

from typing import Any

from django.utils import timezone
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from collecting.api.base import GameEndpoint, Who
from collecting.api.goods_parts import GoodsParts
from collecting.editing import editing
from collecting.journal.stored import still_there
from shop.offers.models import Offer
from shop.offers.selling import offers_on_sale
from shop.offers.serializers import OfferSerializer, WelcomeSerializer
from shop.offers.welcome import set_welcome


class Offers(GoodsParts):
    """What is on sale, with what is left of it for the player. A designer sees every offer."""

    serializer_class = OfferSerializer
    queryset = Offer.objects.all()

    def shown_to_players(self) -> list[Any]:
        return offers_on_sale(self.game, timezone.now())


class Welcome(GameEndpoint):
    readers, writers = Who.ANYONE, Who.DESIGNER

    @extend_schema(responses=WelcomeSerializer)
    def get(self, request: Request, game: str) -> Response:
        """What a player gets on first coming to the game."""
        return Response({"goods": still_there(self.game, self.game.welcome)})

    @extend_schema(request=WelcomeSerializer, responses=WelcomeSerializer)
    def put(self, request: Request, game: str) -> Response:
        """Sets the welcome gift. Empty goods mean that there is none."""
        with editing(self.game, self.user) as edit:
            set_welcome(edit, self.valid(WelcomeSerializer)["goods"])
        return Response({"goods": self.game.welcome})
