"""REST routes for a game's members."""

from typing import Any

from django.db.models import QuerySet
from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework import mixins, serializers
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.players import find_player
from collecting.api.base import GameEndpoint, Who
from collecting.members import membership
from collecting.models.games import MEMBER_ROLES, Member
from guards.refusals import Forbidden, NotFound


class MemberSerializer(serializers.ModelSerializer[Member]):
    name = serializers.CharField(source="user.username", read_only=True)

    class Meta:
        model = Member
        fields = ["name", "role", "created_at"]


class HandoverSerializer(serializers.Serializer[Any]):
    to = serializers.CharField(max_length=150, write_only=True, help_text="The name of a member.")
    stay_as = serializers.ChoiceField(
        MEMBER_ROLES, allow_null=True, default=None, help_text="The former owner's role. Null: they leave."
    )
    owner = serializers.CharField(read_only=True)


class Members(mixins.ListModelMixin, GameEndpoint):
    readers = Who.OWNER
    serializer_class = MemberSerializer
    queryset = Member.objects.none()
    ordering = ("id",)

    def get_queryset(self) -> QuerySet[Member]:
        return self.game.members.select_related("user")

    def get(self, request: Request, game: str) -> Response:
        """List the game's designers and support staff."""
        return self.list(request)


class OneMember(GameEndpoint):
    readers, writers, deleters = Who.MEMBER, Who.OWNER, Who.MEMBER
    serializer_class = MemberSerializer

    def get(self, request: Request, game: str, name: str) -> Response:
        """Show a member's role, to the owner and to that member."""
        if name.casefold() != self.user.username.casefold() and not self.game.is_run_by(self.user):
            raise Forbidden(_("Only the game's owner may do that."))
        if member := membership.find_member(self.game, name):
            return Response(MemberSerializer(member).data)
        raise NotFound(_("“%s” is not a member of this game.") % name)

    @extend_schema(responses={200: MemberSerializer, 201: MemberSerializer})
    def put(self, request: Request, game: str, name: str) -> Response:
        """Add an account to the game as a designer or as support, or change its role."""
        role = self.valid(MemberSerializer)["role"]
        member, new = membership.set_role(self.game, find_player(name, "name"), role, self.user)
        return Response(MemberSerializer(member).data, 201 if new else 200)

    def delete(self, request: Request, game: str, name: str) -> Response:
        """Remove a member. Members may remove themselves."""
        membership.remove_member(self.game, name, self.user)
        return Response(status=204)


class Handover(GameEndpoint):
    writers = Who.OWNER
    serializer_class = HandoverSerializer

    def post(self, request: Request, game: str) -> Response:
        """Make a member the game's owner."""
        asked = self.valid(HandoverSerializer)
        membership.hand_over(self.game, by=self.user, **asked)
        return Response({"owner": self.game.owner.username, "stay_as": asked["stay_as"]})
