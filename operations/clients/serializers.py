"""The requests and answers of a game's own server."""

import unicodedata
from typing import Any

from django.utils.translation import gettext_lazy as _
from rest_framework import serializers

from operations.clients.origins import MAX_ORIGINS

Shape = serializers.Serializer[Any]
DAY = 24 * 3600
SHOWN_ONCE: dict[str, Any] = {
    "allow_null": True,
    "read_only": True,
    "help_text": "Shown once; null in a replay.",
}


class OwnPlayerSerializer(Shape):
    player = serializers.CharField(read_only=True, help_text="The NAME for every other route of this game.")
    external_id = serializers.CharField(max_length=200, help_text="Your own id. Letter case counts.")
    display_name = serializers.CharField(
        max_length=100, required=False, allow_blank=True, help_text="Need not be unique. Replaces the last."
    )
    balances = serializers.DictField(child=serializers.IntegerField(), read_only=True)
    linked = serializers.BooleanField(read_only=True, help_text="Whether `player` is now a site account.")

    def validate_display_name(self, name: str) -> str:
        """Put the name on one line. Whatever a platform lets people call themselves must be accepted."""
        return " ".join("".join(" " if unicodedata.category(c) == "Cc" else c for c in name).split())


class PlayerTokenSerializer(Shape):
    expires_in = serializers.IntegerField(
        min_value=1, max_value=DAY, default=3600, write_only=True, help_text="Seconds."
    )
    token = serializers.CharField(**SHOWN_ONCE)
    expires_at = serializers.DateTimeField(read_only=True)


class LinkSerializer(Shape):
    url = serializers.CharField(**SHOWN_ONCE)
    expires_at = serializers.DateTimeField(read_only=True)


class SignInLinkSerializer(LinkSerializer):
    page = serializers.RegexField(
        r"^([\w-]+/)*\Z",
        max_length=200,
        default="packs/",
        allow_blank=True,
        write_only=True,
        help_text="Where the player lands, under /games/{game}/.",
        error_messages={"invalid": _("Give a path under the game's address, such as collection/.")},
    )


class OriginListSerializer(Shape):
    origins = serializers.ListField(child=serializers.CharField(), max_length=MAX_ORIGINS)
