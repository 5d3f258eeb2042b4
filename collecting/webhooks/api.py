"""REST routes for a game's webhooks and their deliveries."""

from functools import cached_property
from typing import Any

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import mixins, serializers
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.models import User
from collecting.api.base import GameEndpoint, Who
from collecting.webhooks import rules
from collecting.webhooks.models import Delivery, Webhook
from collecting.webhooks.queueing import TEST


def _names(help_text: str) -> serializers.ListField:
    name = serializers.CharField(max_length=100)
    return serializers.ListField(child=name, max_length=200, required=False, help_text=help_text)


class WebhookSerializer(serializers.ModelSerializer[Webhook]):
    types = _names("Empty for every type, or on Discord for pulls and trades.")
    rarities = _names("Whose pulls Discord is told of. Empty for the game's last rarity.")

    class Meta:
        model = Webhook
        read_only_fields = ["disabled_because", "failing_since", "created_at"]
        fields = ["id", "url", "preset", "types", "rarities", "enabled", *read_only_fields]


class WebhookChangeSerializer(WebhookSerializer):
    class Meta(WebhookSerializer.Meta):
        extra_kwargs = {"url": {"required": False}, "preset": {"read_only": True}}


class WebhookWithSecretSerializer(WebhookSerializer):
    secret = serializers.CharField(read_only=True, allow_null=True, help_text="Null in a replayed answer.")

    class Meta(WebhookSerializer.Meta):
        fields = [*WebhookSerializer.Meta.fields, "secret"]


class DeliverySerializer(serializers.ModelSerializer[Delivery]):
    event = serializers.IntegerField(source="event.number", default=None, allow_null=True)
    type = serializers.CharField(source="event.type", default=TEST)
    message_id = serializers.CharField(source="webhook_id_header", help_text="The webhook-id header.")

    class Meta:
        model = Delivery
        fields = ["id", "event", "type", "message_id", "status", "attempts", "attempted_at", "due_at"]
        fields += ["response_status", "response", "created_at"]


class ResentSerializer(serializers.Serializer[Any]):
    resent = serializers.IntegerField()


class WebhookEndpoint(GameEndpoint):
    readers = writers = Who.OWNER_OR_SERVER
    needs_players_scope = True
    serializer_class: Any = WebhookSerializer

    @property
    def by(self) -> User | None:
        return None if self.server_key else self.user

    @cached_property
    def webhook(self) -> Webhook:
        return get_object_or_404(self.game.webhooks, pk=self.kwargs["webhook"])


class Webhooks(mixins.ListModelMixin, WebhookEndpoint):
    queryset = Webhook.objects.none()
    ordering = ("id",)
    secret_fields = ("secret",)

    def get_queryset(self) -> QuerySet[Webhook]:
        return self.game.webhooks.all()

    def get(self, request: Request, game: str) -> Response:
        """List the game's webhooks."""
        return self.list(request)

    @extend_schema(responses={201: WebhookWithSecretSerializer})
    def post(self, request: Request, game: str) -> Response:
        """Add a webhook, which gets the events from now on."""
        webhook = rules.add_webhook(self.game, self.by, **self.valid(WebhookSerializer))
        return Response(WebhookWithSecretSerializer(webhook).data, 201)


class OneWebhook(WebhookEndpoint):
    def get(self, request: Request, **route: Any) -> Response:
        """Show a webhook, and whether it is failing."""
        return Response(WebhookSerializer(self.webhook).data)

    @extend_schema(request=WebhookChangeSerializer)
    def patch(self, request: Request, **route: Any) -> Response:
        """Change a webhook, or switch it on or off."""
        rules.change_webhook(self.webhook, self.by, **self.valid(WebhookChangeSerializer))
        return Response(WebhookSerializer(self.webhook).data)

    def delete(self, request: Request, **route: Any) -> Response:
        """Delete a webhook and its deliveries."""
        rules.delete_webhook(self.webhook, self.by)
        return Response(status=204)


class Rotation(WebhookEndpoint):
    secret_fields = ("secret",)

    @extend_schema(request=None, responses=WebhookWithSecretSerializer)
    def post(self, request: Request, **route: Any) -> Response:
        """Make a new secret. For 24 hours each delivery is signed with the old one too."""
        rules.rotate_secret(self.webhook, self.by)
        return Response(WebhookWithSecretSerializer(self.webhook).data)


class SendTest(WebhookEndpoint):
    @extend_schema(request=None, responses={202: DeliverySerializer})
    def post(self, request: Request, **route: Any) -> Response:
        """Queue an event of the type webhook.test. Its delivery shows the answer."""
        return Response(DeliverySerializer(rules.send_test(self.webhook)).data, 202)


class Deliveries(mixins.ListModelMixin, WebhookEndpoint):
    serializer_class = DeliverySerializer
    queryset = Delivery.objects.none()

    def get_queryset(self) -> QuerySet[Delivery]:
        deliveries, status = self.webhook.deliveries.select_related("event"), self.request.GET.get("status")
        return deliveries.filter(status=status) if status else deliveries

    @extend_schema(parameters=[OpenApiParameter("status", enum=Delivery.Status.values)])
    def get(self, request: Request, **route: Any) -> Response:
        """List a webhook's deliveries, newest first, each with its last answer."""
        return self.list(request)


class Resend(WebhookEndpoint):
    @extend_schema(request=None, responses={202: ResentSerializer})
    def post(self, request: Request, delivery: int, **route: Any) -> Response:
        """Send one delivery again, under the same webhook-id."""
        found = get_object_or_404(self.webhook.deliveries, pk=delivery)
        return Response({"resent": rules.resend(self.webhook, Delivery.objects.filter(pk=found.pk))}, 202)


class ResendFailed(WebhookEndpoint):
    @extend_schema(operation_id="webhooks_resend_failed", request=None, responses={202: ResentSerializer})
    def post(self, request: Request, **route: Any) -> Response:
        """Send every failed delivery again."""
        failed = self.webhook.deliveries.filter(status=Delivery.Status.FAILED)
        return Response({"resent": rules.resend(self.webhook, failed)}, 202)
