"""REST routes to make, revoke and accept invitations, and to let players in by name."""

from typing import Any

from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework import mixins, serializers
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.models import User
from accounts.players import find_player
from collecting.access import find_game
from collecting.api.base import GameEndpoint, Who
from collecting.invitations import inviting
from collecting.invitations.models import Admission, Invitation
from collecting.models.fields import validate_moment
from guards.endpoints import Endpoint
from guards.refusals import NotFound


class InvitationSerializer(serializers.ModelSerializer[Invitation]):
    uses = serializers.IntegerField(min_value=1, max_value=inviting.MAX_USES, allow_null=True, default=None)
    expires_at = serializers.DateTimeField(allow_null=True, default=None, validators=[validate_moment])
    status = serializers.CharField(read_only=True, help_text="open, revoked, expired or used_up.")
    url = serializers.SerializerMethodField()

    class Meta:
        model = Invitation
        fields = ["id", "name", "key", "url", "status", "uses", "used", "expires_at", "created_at"]
        read_only_fields = ["key", "used"]

    def get_url(self, invitation: Invitation) -> str:
        return str(self.context["request"].build_absolute_uri(invitation.get_absolute_url()))


class InvitationRevocationSerializer(serializers.Serializer[Any]):
    keep_players = serializers.BooleanField(default=False, help_text="Whether those who came by it stay.")


class AdmissionSerializer(serializers.ModelSerializer[Admission]):
    player = serializers.CharField(source="user.username")

    class Meta:
        model = Admission
        fields = ["player", "invitation", "created_at"]


class AcceptanceSerializer(serializers.Serializer[Any]):
    key = serializers.CharField(max_length=100, write_only=True)
    game = serializers.CharField(read_only=True)


class InvitingEndpoint(GameEndpoint):
    readers = writers = Who.SUPPORT_OR_SERVER

    @property
    def by(self) -> User | None:
        return None if self.server_key else self.user


class Invitations(mixins.ListModelMixin, InvitingEndpoint):
    serializer_class = InvitationSerializer
    queryset = Invitation.objects.none()

    def get_queryset(self) -> QuerySet[Invitation]:
        return self.game.invitations.all()

    def get(self, request: Request, game: str) -> Response:
        """The game's invitations, newest first."""
        return self.list(request)

    @extend_schema(responses={201: InvitationSerializer})
    def post(self, request: Request, game: str) -> Response:
        """Makes a link that lets people into a game that is by invitation."""
        invitation = inviting.invite(self.game, self.by, **self.valid(InvitationSerializer))
        return Response(self.get_serializer(invitation).data, 201)


class InvitationRevocation(InvitingEndpoint):
    serializer_class = InvitationSerializer

    @extend_schema(request=InvitationRevocationSerializer)
    def post(self, request: Request, game: str, invitation: int) -> Response:
        """Stops the link, and puts out those who came by it unless `keep_players` is set."""
        inviting.revoke(self.game, invitation, self.by, **self.valid(InvitationRevocationSerializer))
        return Response(self.get_serializer(self.game.invitations.get(pk=invitation)).data)


class Admissions(mixins.ListModelMixin, InvitingEndpoint):
    serializer_class = AdmissionSerializer
    queryset = Admission.objects.none()

    def get_queryset(self) -> QuerySet[Admission]:
        return inviting.admitted(self.game)

    def get(self, request: Request, game: str) -> Response:
        """The accounts that have been let in."""
        return self.list(request)


class OneAdmission(InvitingEndpoint):
    @extend_schema(request=None, responses=AdmissionSerializer)
    def put(self, request: Request, game: str, name: str) -> Response:
        """Lets an account in."""
        player = find_player(name, "name", game=self.game)
        return Response(AdmissionSerializer(inviting.admit(self.game, player, self.by)).data)

    @extend_schema(responses={204: None})
    def delete(self, request: Request, game: str, name: str) -> Response:
        """Puts an account out. Its collection is kept."""
        inviting.remove(self.game, find_player(name, "name", active_only=False, game=self.game), self.by)
        return Response(status=204)


class Acceptances(Endpoint):
    """The one route of a game that an outsider may call, so it is not a `GameEndpoint`."""

    @extend_schema(request=AcceptanceSerializer, responses={201: AcceptanceSerializer})
    def post(self, request: Request, game: str) -> Response:
        """Joins the game with an invitation's key. One that does not work is a 404, as the game is."""
        key = self.valid(AcceptanceSerializer)["key"]
        if (found := find_game(game)) is None or not isinstance(request.user, User):
            raise NotFound
        inviting.accept(found, key, request.user)
        return Response({"game": found.slug}, 201)
