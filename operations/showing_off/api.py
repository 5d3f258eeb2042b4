"""REST routes for profiles, shared links, leaderboards and rare pulls."""

from collections import Counter
from typing import Any

from django.db.models import QuerySet
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import mixins
from rest_framework.pagination import LimitOffsetPagination
from rest_framework.request import Request
from rest_framework.response import Response

from collecting.api.base import GameEndpoint, Who
from collecting.binder.completion import Completion
from guards.paging import Pages
from guards.refusals import NotFound
from operations.showing_off import links, profiles, serializers
from operations.showing_off.leaderboards import ranking, with_names
from operations.showing_off.models import SharedLink
from operations.showing_off.rare_pulls import rare_pulls
from operations.showing_off.switch import with_community
from shop.receipts.issuing import receipt_of


class Slices(LimitOffsetPagination):
    """Pages of a list that is not in the database's order."""

    default_limit, max_limit = Pages.page_size, Pages.max_page_size


class CommunityEndpoint(GameEndpoint):
    def check_permissions(self, request: Request) -> None:
        super().check_permissions(request)
        with_community(self.game)


class SlicedEndpoint(CommunityEndpoint):
    pagination_class = Slices

    def slice_of(self, rows: Any) -> list[Any]:
        return list(self.paginate_queryset(rows) or ())

    def answer(self, rows: list[Any]) -> Response:
        return self.get_paginated_response(self.get_serializer(rows, many=True).data)


class OwnProfile(CommunityEndpoint):
    serializer_class = serializers.OwnProfileSerializer

    def get(self, request: Request, game: str) -> Response:
        """What the player has chosen to show."""
        return Response(self.get_serializer(profiles.profile_of(self.wallet)).data)

    def patch(self, request: Request, game: str) -> Response:
        """Changes some of those choices."""
        (asked := self.get_serializer(data=request.data, partial=True)).is_valid(raise_exception=True)
        return Response(
            self.get_serializer(profiles.change_profile(self.wallet, **asked.validated_data)).data
        )


class PublicProfile(CommunityEndpoint):
    readers = Who.ANYONE
    serializer_class = serializers.PublicProfileSerializer

    @extend_schema(operation_id="profiles_public")
    def get(self, request: Request, game: str, name: str) -> Response:
        """A player's showcase and completion, if their profile is public."""
        profile = profiles.find_profile(self.game, name, request.user)
        binder = profiles.held_by(profile.wallet)
        progress = Completion(binder).of_game()
        shown = {"user": profile.wallet.user, "showcase": profiles.showcase_of(profile, binder)}
        shown |= {"owned": progress.owned, "total": progress.total, "shows_binder": profile.shows_binder}
        return Response(self.get_serializer(shown).data)


class PublicBinder(SlicedEndpoint):
    readers = Who.ANYONE
    serializer_class = serializers.ShownHoldingSerializer

    @extend_schema(responses=serializers.ShownHoldingSerializer(many=True))
    def get(self, request: Request, game: str, name: str) -> Response:
        """The cards that a player holds, rarest first, if their profile shows them."""
        profile = profiles.find_profile(self.game, name, request.user)
        if not profile.shows_binder:
            raise NotFound
        binder = profiles.held_by(profile.wallet)
        faces = self.slice_of(profiles.rarest_held(binder))
        return self.answer([{"card": face, "copies": binder.copies[face.id]} for face in faces])


class Leaderboard(SlicedEndpoint):
    readers = Who.PLAYER_OR_SERVER
    serializer_class = serializers.PlaceSerializer

    @extend_schema(operation_id="leaderboard", responses=serializers.PlaceSerializer(many=True))
    def get(self, request: Request, game: str, board: str) -> Response:
        """The `completion` or `wins` leaderboard, best first."""
        is_for_a_player = not self.server_key or "player" in request.query_params
        places = ranking(self.game, board, self.wallet if is_for_a_player else None)
        return self.answer(with_names(self.game, self.slice_of(places)))


class RarePulls(SlicedEndpoint):
    readers = Who.PLAYER_OR_SERVER
    serializer_class = serializers.RarePullSerializer

    @extend_schema(responses=serializers.RarePullSerializer(many=True))
    def get(self, request: Request, game: str) -> Response:
        """The rarest cards of the game's latest packs."""
        return self.answer(self.slice_of(rare_pulls(self.game)))


class SharedLinks(mixins.ListModelMixin, CommunityEndpoint):
    serializer_class = serializers.SharedLinkSerializer
    queryset = SharedLink.objects.none()

    def get_queryset(self) -> QuerySet[SharedLink]:
        return links.links_of(self.wallet)

    def get(self, request: Request, game: str) -> Response:
        """The player's links, newest first."""
        return self.list(request)

    @extend_schema(
        request=serializers.SharingSerializer, responses=dict.fromkeys((200, 201), serializer_class)
    )
    def post(self, request: Request, game: str) -> Response:
        """Shares one opening or one deck. One that is shared already keeps its link."""
        [(kind, pk)] = self.valid(serializers.SharingSerializer).items()
        link, is_new = (links.share_deck if kind == "deck" else links.share_opening)(self.wallet, pk)
        return Response(self.get_serializer(link).data, 201 if is_new else 200)


class OneSharedLink(CommunityEndpoint):
    readers = Who.ANYONE
    serializer_class = serializers.SharedThingSerializer

    def get(self, request: Request, game: str, key: str) -> Response:
        """What a link shows."""
        link = links.find_link(self.game, key)
        shown: dict[str, Any] = {"user": link.wallet.user, "title": link.title, "sideboard": {}}
        if link.opening:
            shown |= {"kind": "pull", "cards": Counter(card["code"] for card in link.opening.cards)}
        if link.deck:
            shown |= {"kind": "deck", "cards": link.deck.cards, "sideboard": link.deck.sideboard}
        return Response(self.get_serializer(shown).data)

    @extend_schema(responses={204: None})
    def delete(self, request: Request, game: str, key: str) -> Response:
        """Withdraws one of the player's links."""
        links.withdraw(self.wallet, key)
        return Response(status=204)


class SharedReceipt(CommunityEndpoint):
    readers = Who.ANYONE

    @extend_schema(responses=OpenApiTypes.OBJECT)
    def get(self, request: Request, game: str, key: str) -> Response:
        """The receipt of a shared pull."""
        if (opening := links.find_link(self.game, key).opening) is None:
            raise NotFound
        return Response(receipt_of(self.game, opening))
