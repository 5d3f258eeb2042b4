"""REST routes for an account's quotas."""

from typing import Any, cast

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.permissions import IsAdminUser
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.models import User
from accounts.players import find_player
from collecting.quotas.forms import LARGEST
from collecting.quotas.usage import set_quotas, use_of
from guards.endpoints import Endpoint


class QuotaUseSerializer(serializers.Serializer[Any]):
    used = serializers.IntegerField()
    quota = serializers.IntegerField()


class QuotasSerializer(serializers.Serializer[Any]):
    games = QuotaUseSerializer()
    cards = QuotaUseSerializer()
    storage_mb = QuotaUseSerializer()
    webhooks = QuotaUseSerializer()


def _figure() -> serializers.IntegerField:
    return serializers.IntegerField(
        min_value=0, max_value=LARGEST, required=False, allow_null=True, help_text="Null: the site's."
    )


class QuotaChangeSerializer(serializers.Serializer[Any]):
    games, cards, storage_mb, webhooks = _figure(), _figure(), _figure(), _figure()


class OwnQuotas(Endpoint):
    serializer_class = QuotasSerializer

    def get(self, request: Request) -> Response:
        """Show the caller's quotas, and how much of each the games that they own take."""
        return Response(QuotasSerializer(use_of(cast(User, request.user).pk)).data)


class AccountQuotas(Endpoint):
    permission_classes = (IsAdminUser,)
    serializer_class = QuotasSerializer

    def get(self, request: Request, name: str) -> Response:
        """Show an account's quotas and its use of them. For staff."""
        return Response(QuotasSerializer(use_of(find_player(name, "name").pk)).data)

    @extend_schema(request=QuotaChangeSerializer)
    def patch(self, request: Request, name: str) -> Response:
        """Change the quotas that are given. For staff."""
        set_quotas(find_player(name, "name").pk, dict(self.valid(QuotaChangeSerializer)))
        return self.get(request, name)
