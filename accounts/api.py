"""The REST routes for the caller's own account and tokens."""

from datetime import timedelta
from typing import Any, cast

from django.apps import apps
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework import mixins, serializers
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.models import Scope, Token, User
from accounts.tokens import issue_token, personal_tokens
from guards.endpoints import Endpoint
from guards.refusals import Forbidden

LONGEST_LIFE = 100 * 365 * 24 * 3600  # seconds


class AccountSerializer(serializers.ModelSerializer[User]):
    pro = serializers.BooleanField(source="is_pro")

    class Meta:
        model = User
        fields = ["username", "email", "pro", "plan_ends"]


class TokenSerializer(serializers.ModelSerializer[Token]):
    scope = serializers.ChoiceField(Scope.choices, required=False)
    game: "serializers.SlugRelatedField[Any]" = serializers.SlugRelatedField(
        "slug",
        queryset=apps.get_model("collecting.Game").objects.filter(published=True),
        required=False,
        allow_null=True,
        help_text="The slug of the game, for the scope `play`.",
    )
    expires_in = serializers.IntegerField(
        min_value=1,
        max_value=LONGEST_LIFE,
        required=False,
        write_only=True,
        help_text="Seconds, in place of `expires_at`.",
    )

    class Meta:
        model = Token
        fields = [
            *["id", "name", "starts_with", "created_at"],
            *["scope", "game", "expires_at", "expires_in", "last_used_at"],
        ]

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        """Refuse a limit that would be ignored, since the token would then do more than was meant."""
        if "scopes" in self.initial_data:
            raise serializers.ValidationError({"scopes": _("A token has one `scope`: all, read or play.")})
        if seconds := attrs.pop("expires_in", None):
            if attrs.get("expires_at"):
                raise serializers.ValidationError({"expires_in": _("Give this or `expires_at`, not both.")})
            attrs["expires_at"] = timezone.now() + timedelta(seconds=seconds)
        return attrs


class NewTokenSerializer(TokenSerializer):
    token = serializers.CharField(read_only=True, allow_null=True, help_text="Shown once; null in a replay.")

    class Meta(TokenSerializer.Meta):
        fields = [*TokenSerializer.Meta.fields, "token"]


class Me(Endpoint):
    serializer_class = AccountSerializer

    def get(self, request: Request) -> Response:
        """Show the caller's account."""
        return Response(self.get_serializer(request.user).data)


class OwnTokens(Endpoint):
    serializer_class = TokenSerializer
    queryset = Token.objects.none()

    def get_queryset(self) -> QuerySet[Token]:
        return personal_tokens(cast(User, self.request.user))


class Tokens(mixins.ListModelMixin, OwnTokens):
    secret_fields = ("token",)

    def get(self, request: Request) -> Response:
        """List the caller's API tokens."""
        return self.list(request)

    @extend_schema(responses={201: NewTokenSerializer})
    def post(self, request: Request) -> Response:
        """Make an API token. One that expires cannot make another, which could outlive it."""
        if isinstance(request.auth, Token) and request.auth.expires_at:
            raise Forbidden(_("A token that expires cannot make tokens."))
        token, secret = issue_token(cast(User, request.user), **self.valid(TokenSerializer))
        return Response({**TokenSerializer(token).data, "token": secret}, 201)


class OneToken(mixins.DestroyModelMixin, OwnTokens):
    def delete(self, request: Request, **kwargs: Any) -> Response:
        """Revoke a token."""
        return self.destroy(request)
