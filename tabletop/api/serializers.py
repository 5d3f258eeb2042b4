"""What the table routes take and give. tabletop/snapshots.py builds the answers; these describe them."""

from typing import Any

from rest_framework import serializers as fields

from tabletop.hosting import MAX_TABLE_NAME
from tabletop.layout import DEPTH, WIDTH
from tabletop.models import Piece
from tabletop.seating import MAX_GUEST_NAME

Shape = fields.Serializer[Any]


class TableSettingsSerializer(Shape):
    name = fields.CharField(max_length=MAX_TABLE_NAME, required=False)
    listed = fields.BooleanField(required=False, help_text="In the public lobby.")


class ListedTableSerializer(Shape):
    id = fields.UUIDField()
    game = fields.CharField(source="game.slug")
    name = fields.CharField()
    host = fields.CharField(source="host.username")
    listed = fields.BooleanField()
    players = fields.IntegerField()
    url = fields.CharField(source="get_absolute_url")


class SittingSerializer(Shape):
    name = fields.CharField(max_length=MAX_GUEST_NAME, required=False, help_text="A guest's name.")


class SeatSerializer(Shape):
    id = fields.IntegerField()
    name = fields.CharField()
    host = fields.BooleanField()
    guest = fields.BooleanField()


class NewSeatSerializer(SeatSerializer):
    key = fields.CharField(
        allow_null=True, help_text="For a new guest, once: send `Authorization: Guest KEY`."
    )


class PuttingDownSerializer(Shape):
    pack = fields.SlugField(required=False)
    box = fields.SlugField(required=False)


class MoveSerializer(Shape):
    x = fields.IntegerField(min_value=0, max_value=WIDTH, required=False)
    y = fields.IntegerField(min_value=0, max_value=DEPTH, required=False)
    face_down = fields.BooleanField(required=False)


class TableCardSerializer(Shape):
    code = fields.CharField()
    name = fields.CharField()
    rarity = fields.CharField()
    tier = fields.CharField()
    reveal = fields.CharField()
    colour = fields.CharField(help_text="The tier's.")


class PieceSerializer(Shape):
    id = fields.IntegerField()
    kind = fields.ChoiceField(Piece.Kind.values)
    name = fields.CharField()
    slug = fields.CharField(required=False, help_text="Of a pack or box.")
    code = fields.CharField(required=False, help_text="Of a card, which also has the fields of a dealt card.")
    opened = fields.BooleanField()
    face_down = fields.BooleanField()
    x = fields.IntegerField()
    y = fields.IntegerField()
    width = fields.IntegerField()
    height = fields.IntegerField()
    layer = fields.IntegerField(help_text="Higher lies on top.")


class TablePackSerializer(PieceSerializer):
    cards = TableCardSerializer(many=True, help_text="Empty until it is opened.")


class OpenedTableBoxSerializer(Shape):
    packs = PieceSerializer(many=True)


class ShelfItemSerializer(Shape):
    kind = fields.ChoiceField(["pack", "box"])
    slug = fields.CharField()
    name = fields.CharField()


class TableSerializer(Shape):
    id = fields.UUIDField()
    name = fields.CharField()
    listed = fields.BooleanField()
    link = fields.CharField(required=False, help_text="For the host only.")
    invite = fields.CharField(required=False, help_text="For the host only.")
    seat = fields.IntegerField(allow_null=True, help_text="The caller's.")
    seats = SeatSerializer(many=True)
    present = fields.ListField(child=fields.IntegerField(), help_text="Seats that are following the events.")
    shelf = ShelfItemSerializer(many=True, help_text="What can be put down.")
    packs = TablePackSerializer(many=True)
    pieces = PieceSerializer(many=True, help_text="Everything on the table, packs included.")
    events = fields.CharField(help_text="The path of its server-sent events.")


class TierAmountSerializer(Shape):
    name = fields.CharField()
    colour = fields.CharField()
    amount = fields.CharField(help_text="Such as “87.5%” or “10 per pack”.")


class TableOddsSerializer(Shape):
    size = fields.CharField(help_text="Such as “14 cards”.")
    tiers = TierAmountSerializer(many=True)
