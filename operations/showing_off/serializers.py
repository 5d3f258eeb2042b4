from typing import Any

from rest_framework import serializers

from collecting.exports.addresses import site_address
from guards import limits
from guards.refusals import Invalid
from operations.showing_off.models import Profile, SharedLink
from operations.showing_off.profiles import SHOWCASE_SIZE, profile_url


class OwnProfileSerializer(serializers.ModelSerializer[Profile]):
    showcase = serializers.ListField(
        child=serializers.CharField(max_length=100), max_length=SHOWCASE_SIZE, required=False
    )
    url = serializers.SerializerMethodField()

    class Meta:
        model = Profile
        fields = ["public", "shows_binder", "showcase", "on_leaderboards", "in_rare_pulls", "url"]

    def get_url(self, profile: Profile) -> str:
        return site_address(self.context["request"]) + profile_url(profile.wallet.game, profile.wallet.user)


class ShownPlayerSerializer(serializers.Serializer[Any]):
    player = serializers.CharField(source="user.username")
    display_name = serializers.CharField(source="user.shown_name")


class ShownCardSerializer(serializers.Serializer[Any]):
    code = serializers.CharField()
    name = serializers.CharField(source="full_name")
    rarity = serializers.CharField(source="rarity.name")


class ShownHoldingSerializer(serializers.Serializer[Any]):
    card = ShownCardSerializer()
    copies = serializers.IntegerField()


class PublicProfileSerializer(ShownPlayerSerializer):
    showcase = ShownCardSerializer(many=True)
    owned = serializers.IntegerField()
    total = serializers.IntegerField()
    shows_binder = serializers.BooleanField()


class PlaceSerializer(ShownPlayerSerializer):
    rank = serializers.IntegerField(help_text="Equal scores share one.")
    score = serializers.IntegerField(help_text="Different cards held, or matches won.")
    profile = serializers.CharField(allow_null=True, help_text="Its page's path, if it is public.")


class RarePullSerializer(ShownPlayerSerializer):
    card = ShownCardSerializer(source="face")
    at = serializers.DateTimeField()
    profile = serializers.CharField(allow_null=True, help_text="Its page's path, if it is public.")


class SharingSerializer(serializers.Serializer[Any]):
    opening = serializers.IntegerField(min_value=1, max_value=limits.MAX_ID, required=False)
    deck = serializers.IntegerField(min_value=1, max_value=limits.MAX_ID, required=False)

    def validate(self, attrs: dict[str, int]) -> dict[str, int]:
        if len(attrs) != 1:
            raise Invalid("Give the id of one opening or one deck.", "opening")
        return attrs


class SharedLinkSerializer(serializers.ModelSerializer[SharedLink]):
    title = serializers.CharField()
    url = serializers.SerializerMethodField()

    class Meta:
        model = SharedLink
        fields = ["key", "url", "title", "opening", "deck", "created_at"]

    def get_url(self, link: SharedLink) -> str:
        return site_address(self.context["request"]) + link.get_absolute_url()


class SharedThingSerializer(ShownPlayerSerializer):
    kind = serializers.CharField(help_text="pull or deck.")
    title = serializers.CharField()
    cards = serializers.DictField(child=serializers.IntegerField(), help_text="{card code: copies}")
    sideboard = serializers.DictField(child=serializers.IntegerField())
