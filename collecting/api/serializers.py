"""A game and its parts as REST shows them. The names are the game file's."""

from typing import Any

from django.utils.translation import gettext as _
from rest_framework import serializers
from rest_framework.utils.encoders import JSONEncoder

from boosters.composition import Composition
from collecting.api.fields import AttributesField, PartNamed, PercentField, ResourceSerializer
from collecting.attributes.settings import without_hidden
from collecting.gamefile import schema
from collecting.gamefile.exporting import composition_of
from collecting.models import Box, Card, Change, Currency, Deck, Game, PackType, Rarity, ServerKey
from collecting.models.games import KeyScope
from collecting.models.sales import TERMS
from collecting.variants.serializers import VARIANT_FIELDS, VariantFields

COMPOSITION_KEYS = list(Composition.model_fields)
PICTURE_ADDRESSES = ("art_address", "back_art_address")


class RewardsSerializer(ResourceSerializer):
    class Meta:
        model = Game
        fields = list(schema.Rewards.model_fields)


class GameSerializer(ResourceSerializer):
    owner = serializers.CharField(source="owner.username", read_only=True)
    rewards = RewardsSerializer(source="*", required=False)

    class Meta:
        model = Game
        fields = [
            "owner",
            *(key for key in schema.GameFile.model_fields if key not in schema.NOT_SETTINGS),
            "craft_currency",
            "time_zone",
            "access",
            *("card_face", "card_back", "duel", "community"),
            *("deck_max_size", "sideboard_size"),
            "duel_min_cards",
            "duel_min_turns",
            "duel_daily_pair_limit",
            "rewards",
        ]
        extra_kwargs = {"slug": {"required": False, "validators": []}}


class RaritySerializer(ResourceSerializer):
    percent = PercentField(required=False)

    class Meta:
        model = Rarity
        fields = ["id", *schema.RaritySection.model_fields]


class ListedRaritySerializer(RaritySerializer):
    id = serializers.IntegerField(required=False, help_text="Needed only to rename one.")


class RarityListSerializer(serializers.Serializer[Any]):
    rarities = serializers.ListField(child=ListedRaritySerializer(), max_length=100)
    move_to = serializers.CharField(required=False, help_text="The rarity for the cards of those left out.")


class CardSerializer(VariantFields):
    rarity = PartNamed("name", queryset=Rarity.objects.all())
    attributes = AttributesField(required=False, help_text="The game's own facts, by name. Replaced whole.")
    art_url = serializers.CharField(read_only=True, help_text="The art, or else the drawing.")

    class Meta:
        model = Card
        fields = [*schema.CardSection.model_fields, "art_url", "card_face", "back_art", *PICTURE_ADDRESSES]
        fields += VARIANT_FIELDS

    def to_representation(self, instance: Card) -> dict[str, Any]:
        """Show a card. Hidden attributes and pictures' addresses are for the owner and designers alone."""
        shown = super().to_representation(instance)
        if not self.context.get("designs"):
            game = self.context.get("game") or instance.game
            shown["attributes"] = without_hidden(instance.attributes, game.card_attributes)
            for name in PICTURE_ADDRESSES:
                del shown[name]
        return shown


class DeckSerializer(ResourceSerializer):
    cards = serializers.DictField(
        child=serializers.IntegerField(), required=False, help_text="Copies by code."
    )

    class Meta:
        model = Deck
        fields = list(schema.DeckSection.model_fields)


class PackSerializer(ResourceSerializer):
    size = serializers.IntegerField(required=False, allow_null=True, help_text="With layouts, the largest.")
    on_sale = serializers.BooleanField(read_only=True)

    class Meta:
        model = PackType
        fields = [*schema.Wrapper.model_fields, "currency", *TERMS, "size", "on_sale", "problem"]

    def get_fields(self) -> dict[str, Any]:
        about = "As in the game file, whose schema is at /api/v1/schema/game-file/. Null removes it."
        composition = {
            key: serializers.JSONField(required=False, allow_null=True, help_text=about, encoder=JSONEncoder)
            for key in COMPOSITION_KEYS
        }
        return composition | super().get_fields()

    def to_internal_value(self, data: Any) -> Any:
        values = super().to_internal_value(data)
        given = {key: values.pop(key) for key in COMPOSITION_KEYS if key in values}
        kept = self.instance.composition if self.instance and self.partial else {}
        composition = {key: value for key, value in (kept | given).items() if value is not None}
        if "layouts" in composition:  # they decide the size
            composition.pop("size", None)
        return values | {"composition": composition}

    def to_representation(self, instance: PackType) -> dict[str, Any]:
        shown = super().to_representation(instance)
        return {key: shown[key] for key in self.Meta.fields} | composition_of(instance)


class BoxSerializer(ResourceSerializer):
    pack = PartNamed("slug", queryset=PackType.objects.all())
    on_sale = serializers.BooleanField(read_only=True)

    class Meta:
        model = Box
        fields = [*schema.BoxSection.model_fields, "currency", *TERMS, "on_sale"]


class CurrencySerializer(ResourceSerializer):
    class Meta:
        model = Currency
        fields = ["code", "name", "icon"]


class ShopOrderSerializer(serializers.Serializer[Any]):
    packs = serializers.ListField(child=serializers.SlugField(), required=False)
    boxes = serializers.ListField(child=serializers.SlugField(), required=False)


class ServerKeySerializer(serializers.ModelSerializer[ServerKey]):
    scopes = serializers.ListField(
        child=serializers.ChoiceField(KeyScope.choices),
        required=False,
        help_text="What the key may do besides reporting, granting and reading.",
    )

    class Meta:
        model = ServerKey
        fields = ["id", "name", "starts_with", "created_at", "scopes"]

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if "scope" in self.initial_data:
            raise serializers.ValidationError({"scope": _("A server key has a list of `scopes`.")})
        return attrs


class NewServerKeySerializer(ServerKeySerializer):
    key = serializers.CharField(read_only=True, allow_null=True, help_text="Shown once; null in a replay.")

    class Meta(ServerKeySerializer.Meta):
        fields = [*ServerKeySerializer.Meta.fields, "key"]


class ChangeSerializer(serializers.ModelSerializer[Change]):
    by = serializers.CharField(source="by.username", allow_null=True)

    class Meta:
        model = Change
        fields = ["id", "at", "by", "summary", "fields"]


class ImportedSerializer(serializers.Serializer[Any]):
    slug = serializers.CharField()
    created = serializers.BooleanField()
    counts = serializers.DictField(child=serializers.IntegerField())
    warnings = serializers.ListField(child=serializers.CharField())
