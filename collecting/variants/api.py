from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from collecting.api.base import GameEndpoint, Who
from collecting.editing import editing
from collecting.jobs.api import LongWork
from collecting.variants.making import make_variants
from collecting.variants.serializers import MadeVariantsSerializer, NewVariantsSerializer


class Variants(LongWork, GameEndpoint):
    readers = writers = Who.DESIGNER

    @extend_schema(request=NewVariantsSerializer, responses={201: MadeVariantsSerializer})
    def post(self, request: Request, game: str) -> Response:
        """Makes a foil, or another variant, of every card of a set that has none."""
        asked = self.valid(NewVariantsSerializer)
        with editing(self.game, self.user) as edit:
            made = make_variants(edit, asked.pop("set"), **asked)
        return Response(MadeVariantsSerializer(made).data, 201)
