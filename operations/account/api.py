from typing import Any, cast

from django.http import FileResponse
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.models import User
from guards.endpoints import Endpoint
from operations.account.deleting import delete_account, require_confirmation
from operations.account.exporting import download_for


class AccountDeletionSerializer(serializers.Serializer[Any]):
    username = serializers.CharField(max_length=150, help_text="Your own, to show that you mean it.")
    password = serializers.CharField(
        default="", allow_blank=True, trim_whitespace=False, help_text="If the account has one."
    )
    delete_games = serializers.BooleanField(default=False, help_text="Needed if you own any games.")


class OwnData(Endpoint):
    @extend_schema(responses={200: OpenApiTypes.OBJECT})
    def get(self, request: Request) -> FileResponse:
        """Everything that the site holds about the caller."""
        return download_for(cast(User, request.user))


class Deletion(Endpoint):
    def caller(self) -> None:
        """Take no idempotency key.

        A stored answer would keep a fast hash of the password, and a deleted account cannot ask again.
        """

    @extend_schema(request=AccountDeletionSerializer, responses={204: None})
    def post(self, request: Request) -> Response:
        """Deletes the caller's account, for good."""
        user, asked = cast(User, request.user), self.valid(AccountDeletionSerializer)
        require_confirmation(request, user, asked["username"], asked["password"])
        delete_account(user, delete_games=asked["delete_games"])
        return Response(status=204)
