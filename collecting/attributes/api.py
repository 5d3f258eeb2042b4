"""REST routes for a game's attributes."""

from typing import Any

from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from collecting.api.base import GameEndpoint, Who
from collecting.attributes.editing import MOST_SETTINGS, all_attributes, arrange
from collecting.attributes.settings import CORNERS, KINDS, Attribute, kind_of
from collecting.editing import editing
from collecting.models.games import Role


class AttributeSerializer(serializers.Serializer[Any]):
    name = serializers.CharField(trim_whitespace=False, help_text="Its key in a card's `attributes`.")
    label = serializers.CharField(default="", allow_blank=True, help_text="What players read instead.")  # type: ignore[assignment]
    hidden = serializers.BooleanField(default=False, help_text="Only the owner and designers get it.")
    corner = serializers.ChoiceField(list(CORNERS), default="", allow_blank=True)
    type = serializers.ChoiceField(list(KINDS), read_only=True, help_text="Worked out from its values.")


class AttributeListSerializer(serializers.Serializer[Any]):
    attributes = serializers.ListField(child=AttributeSerializer(), max_length=MOST_SETTINGS)


class Attributes(GameEndpoint):
    readers, writers = Who.ANYONE, Who.DESIGNER
    previews = True
    serializer_class = AttributeListSerializer

    def get(self, request: Request, game: str) -> Response:
        """List the attributes of the game's cards, in the order in which they are shown."""
        sees_all = self.game.allows(request.user, Role.DESIGNER)
        cards = list(self.game.cards.values_list("attributes", flat=True))
        listed = []
        for each in all_attributes(self.game):
            values = [card[each.name] for card in cards if each.name in card]
            if sees_all or (values and not each.hidden):
                listed.append(each._asdict() | {"type": kind_of(values)})
        return Response({"attributes": listed})

    def put(self, request: Request, game: str) -> Response:
        """Rename, hide and order attributes. Those left out keep their settings, and come after."""
        asked = self.valid(AttributeListSerializer)
        with editing(self.game, self.user) as edit:
            arrange(edit, [Attribute(**each) for each in asked["attributes"]])
        return self.get(request, game)
