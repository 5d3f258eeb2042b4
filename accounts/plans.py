"""The REST route by which staff set an account's plan."""

from drf_spectacular.utils import extend_schema_serializer
from rest_framework import serializers
from rest_framework.permissions import IsAdminUser
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.models import User
from accounts.players import find_player
from guards.endpoints import Endpoint


@extend_schema_serializer(component_name="AccountPlan")  # a generated client would confuse it with `plan`
class PlanSerializer(serializers.ModelSerializer[User]):
    pro = serializers.BooleanField(source="is_pro", read_only=True)

    class Meta:
        model = User
        fields = ["plan", "plan_ends", "pro"]


class AccountPlan(Endpoint):
    permission_classes = (IsAdminUser,)
    serializer_class = PlanSerializer

    def get(self, request: Request, name: str) -> Response:
        """Show an account's plan. For staff."""
        return Response(PlanSerializer(find_player(name, "name")).data)

    def put(self, request: Request, name: str) -> Response:
        """Set an account's plan, with no end unless one is given. For staff."""
        user, asked = find_player(name, "name"), self.valid(PlanSerializer)
        user.plan, user.plan_ends = asked.get("plan", ""), asked.get("plan_ends")
        user.save(update_fields=["plan", "plan_ends"])
        return Response(PlanSerializer(user).data)
