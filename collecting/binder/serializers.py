"""What the collection's routes give."""

from typing import Any

from rest_framework import serializers

from collecting.binder.contents import Pocket


class HoldingSerializer(serializers.Serializer[Any]):
    code = serializers.CharField(source="card.code")
    name = serializers.CharField(source="card.name")
    rarity = serializers.CharField(source="card.rarity.name")
    set = serializers.CharField(source="card.set")
    retired = serializers.BooleanField(source="card.retired")
    copies = serializers.IntegerField()


class NamedCardSerializer(serializers.Serializer[Any]):
    code = serializers.CharField(source="face.code")
    name = serializers.CharField(source="face.name")
    rarity = serializers.CharField(source="face.rarity.name")
    set = serializers.CharField(source="face.set")


class PocketSerializer(NamedCardSerializer):
    retired = serializers.BooleanField(source="face.retired")
    attributes = serializers.DictField(source="face.attributes", help_text="Those that players see.")
    variant_of = serializers.SerializerMethodField(help_text="Its base card's code.")
    variant = serializers.CharField(source="face.variant")
    copies = serializers.IntegerField()
    owned = serializers.BooleanField(help_text="The creator owns every card, with or without a copy.")
    wished = serializers.BooleanField()
    max_copies = serializers.IntegerField(source="face.rarity.max_copies", allow_null=True)
    craft_cost = serializers.IntegerField(source="face.rarity.craft_cost", allow_null=True)
    refund = serializers.IntegerField(source="face.rarity.refund")

    def get_variant_of(self, pocket: Pocket | dict[str, Any]) -> str | None:
        face = pocket["face"] if isinstance(pocket, dict) else pocket.face
        return face.variant_of or None


class PackChanceSerializer(serializers.Serializer[Any]):
    pack = serializers.CharField(source="pack.slug")
    at_least_one = serializers.FloatField(source="chance.value", help_text="In one pack, before pity.")
    exact = serializers.BooleanField(source="chance.exact")


class CardInBinderSerializer(PocketSerializer):
    found_in = PackChanceSerializer(many=True, help_text="A chance of 0: only pity deals it.")


class BuySerializer(PackChanceSerializer):
    box = serializers.CharField(source="box.slug", allow_null=True)
    name = serializers.CharField(source="product.name")
    cost = serializers.IntegerField()
    currency = serializers.CharField(source="product.currency", help_text="Each is ranked by itself.")
    cards = serializers.IntegerField(help_text="How many of the wanted cards can drop.")
    cost_per_hit = serializers.FloatField(help_text="Spent on average for each pack that holds one.")


class AdviceSerializer(serializers.Serializer[Any]):
    wanted = serializers.ListField(child=serializers.CharField())
    buys = BuySerializer(many=True, help_text="The best first.")


class RarityProgressSerializer(serializers.Serializer[Any]):
    name = serializers.CharField(source="rarity.name")
    owned = serializers.IntegerField()
    total = serializers.IntegerField()


class CountSerializer(serializers.Serializer[Any]):
    owned = serializers.IntegerField()
    total = serializers.IntegerField()


class SetProgressSerializer(RarityProgressSerializer):
    name = serializers.CharField()
    with_variants = CountSerializer()
    rarities = RarityProgressSerializer(many=True)


class CompletionSerializer(serializers.Serializer[Any]):
    owned = serializers.IntegerField(source="game.owned")
    total = serializers.IntegerField(source="game.total")
    with_variants = CountSerializer(source="game.with_variants", help_text="The other counts are without.")
    rarities = RarityProgressSerializer(source="game.rarities", many=True)
    sets = SetProgressSerializer(many=True)


class SpareSerializer(NamedCardSerializer):
    copies = serializers.IntegerField()
    kept = serializers.IntegerField()
    refund = serializers.IntegerField(help_text="For all of these copies.")


class SparesSerializer(serializers.Serializer[Any]):
    copies = serializers.IntegerField()
    refund = serializers.IntegerField()
    cards = SpareSerializer(many=True)
