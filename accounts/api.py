from typing import Any

from django.db.models import QuerySet
from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework import mixins, serializers
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.models import Token, User
from guards.endpoints import Endpoint


class AccountSerializer(serializers.ModelSerializer[User]):
    pro = serializers.BooleanField(source="is_pro")

    class Meta:
        model = User
        fields = ["username", "email", "pro", "plan_ends"]


class TokenSerializer(serializers.ModelSerializer[Token]):
    class Meta:
        model = Token
        fields = ["id", "name", "starts_with", "created_at"]

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        """Refuse a scope: whoever asks for a narrow token must not be handed one that can do everything."""
        for name in ("scope", "scopes"):
            if name in self.initial_data:
                raise serializers.ValidationError(
                    {name: _("A token has no scope: it can do all that you can.")}
                )
        return attrs


class NewTokenSerializer(TokenSerializer):
    token = serializers.CharField(read_only=True, allow_null=True, help_text="Shown once; null in a replay.")

    class Meta(TokenSerializer.Meta):
        fields = [*TokenSerializer.Meta.fields, "token"]


class Me(Endpoint):
    serializer_class = AccountSerializer

    def get(self, request: Request) -> Response:
        """The caller's account."""
        return Response(self.get_serializer(request.user).data)


class OwnTokens(Endpoint):
    serializer_class = TokenSerializer
    queryset = Token.objects.none()

    def get_queryset(self) -> QuerySet[Token]:
        return Token.objects.filter(user_id=self.request.user.pk or 0)


class Tokens(mixins.ListModelMixin, OwnTokens):
    secret_fields = ("token",)

    def get(self, request: Request) -> Response:
        """The caller's API tokens."""
        return self.list(request)

    @extend_schema(responses={201: NewTokenSerializer})
    def post(self, request: Request) -> Response:
        """Makes an API token."""
        token, secret = Token.issue(user=request.user, **self.valid(TokenSerializer))
        return Response({**TokenSerializer(token).data, "token": secret}, 201)


class OneToken(mixins.DestroyModelMixin, OwnTokens):
    def delete(self, request: Request, **kwargs: Any) -> Response:
        """Revokes a token."""
        return self.destroy(request)
