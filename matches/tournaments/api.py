"""REST routes to host, draft, build and play sealed and draft events."""

from collections import Counter
from typing import Any
from uuid import UUID

from django.http import HttpResponse
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from collecting.api.base import GameEndpoint, Who
from collecting.editing import editing
from collecting.exports.downloads import deck_download
from collecting.models import Wallet
from matches.tournaments import (
    access,
    dealing,
    decks,
    drafting,
    hosting,
    results,
    rounds,
    serializers,
    settings,
    showing,
    upkeep,
)
from matches.tournaments.models import Status, Tournament
from matches.tournaments.statistics import statistics_of

answers_with_event = extend_schema(request=None, responses=serializers.TournamentSerializer)


class TournamentEndpoint(GameEndpoint):
    private_to_player = True
    serializer_class: Any = serializers.TournamentSerializer
    queryset = Tournament.objects.none()

    @property
    def viewer(self) -> Wallet | None:
        """Return the wallet of the player who looks, or None for the game's server."""
        return None if self.server_key and "player" not in self.request.query_params else self.wallet

    def answer(self, tournament: Tournament, status: int = 200) -> Response:
        return Response(serializers.TournamentSerializer(showing.show(tournament, self.viewer)).data, status)


class Tournaments(TournamentEndpoint):
    private_to_player = False
    readers = Who.PLAYER_OR_SERVER
    ordering = ("-created_at",)

    @extend_schema(
        parameters=[OpenApiParameter("status", enum=Status.values)],
        responses=serializers.ListedTournamentSerializer(many=True),
    )
    def get(self, request: Request, game: str) -> Response:
        """Listed events and your own, newest first. The game's server sees them all."""
        events = access.visible_to(self.game, self.viewer.user) if self.viewer else access.overview(self.game)
        if (status := request.query_params.get("status")) is not None:
            events = events.filter(status=status) if status in Status.values else events.none()
        page: Any = self.paginate_queryset(events)
        listed = [showing.terms_of(each) | {"seats_taken": each.players} for each in page]
        return self.get_paginated_response(serializers.ListedTournamentSerializer(listed, many=True).data)

    @extend_schema(
        request=serializers.NewTournamentSerializer, responses={201: serializers.TournamentSerializer}
    )
    def post(self, request: Request, game: str) -> Response:
        """Hosts a booster draft, a sealed event or a league. The host has a seat."""
        return self.answer(hosting.host(self.wallet, **self.valid(serializers.NewTournamentSerializer)), 201)


class OneTournament(TournamentEndpoint):
    readers = Who.PLAYER_OR_SERVER

    def get(self, request: Request, game: str, tournament: UUID) -> Response:
        """The event, with your own pack, pool and deck. Ask every five seconds while you draft."""
        return self.answer(upkeep.attend(self.game, tournament, self.viewer))


class Join(TournamentEndpoint):
    @answers_with_event
    def post(self, request: Request, game: str, tournament: UUID) -> Response:
        """Takes a seat and pays any entry, or comes back after dropping."""
        return self.answer(hosting.join(self.wallet, tournament))


class Leave(TournamentEndpoint):
    @answers_with_event
    def post(self, request: Request, game: str, tournament: UUID) -> Response:
        """Gives up your seat. Before the start the entry is refunded; after it, you drop."""
        return self.answer(hosting.leave(self.wallet, tournament))


class Start(TournamentEndpoint):
    @answers_with_event
    def post(self, request: Request, game: str, tournament: UUID) -> Response:
        """Opens the packs. Bots take a draft's empty seats. For the host."""
        return self.answer(hosting.start(self.game, tournament, self.wallet.user))


class Cancel(TournamentEndpoint):
    @answers_with_event
    def post(self, request: Request, game: str, tournament: UUID) -> Response:
        """Calls the event off and refunds every entry. For the host."""
        return self.answer(hosting.cancel(self.game, tournament, self.wallet.user))


class Pause(TournamentEndpoint):
    @answers_with_event
    def put(self, request: Request, game: str, tournament: UUID) -> Response:
        """Stops the draft and its clocks. For the host."""
        return self.answer(drafting.set_paused(self.game, tournament, self.wallet.user, True))

    @extend_schema(responses={200: serializers.TournamentSerializer})
    def delete(self, request: Request, game: str, tournament: UUID) -> Response:
        """Lets the draft go on. For the host."""
        return self.answer(drafting.set_paused(self.game, tournament, self.wallet.user, False))


class Entrant(TournamentEndpoint):
    @extend_schema(responses={200: serializers.TournamentSerializer})
    def delete(self, request: Request, game: str, tournament: UUID, name: str) -> Response:
        """Takes a player out, and keeps them out. For the host."""
        return self.answer(hosting.remove(self.game, tournament, self.wallet.user, name))

    @extend_schema(request=None, responses={200: serializers.TournamentSerializer})
    def put(self, request: Request, game: str, tournament: UUID, name: str) -> Response:
        """Lets a player who was taken out join again. For the host."""
        return self.answer(hosting.let_back(self.game, tournament, self.wallet.user, name))


class Picks(TournamentEndpoint):
    @extend_schema(responses=serializers.PickLogSerializer)
    def get(self, request: Request, game: str, tournament: UUID) -> Response:
        """Every seat's picks, once the draft is over."""
        return Response({"seats": showing.pick_log(access.find(self.game, tournament), self.wallet)})

    @extend_schema(request=serializers.NewPickSerializer, responses={201: serializers.TournamentSerializer})
    def post(self, request: Request, game: str, tournament: UUID) -> Response:
        """Takes a card from your pack. A pick that was made already answers `stale_pick`."""
        return self.answer(
            drafting.pick(self.wallet, tournament, **self.valid(serializers.NewPickSerializer)), 201
        )


class Mark(TournamentEndpoint):
    @extend_schema(request=serializers.NewPickSerializer)
    def put(self, request: Request, game: str, tournament: UUID) -> Response:
        """Marks the card that is taken for you if your time runs out."""
        asked = self.valid(serializers.NewPickSerializer)
        return self.answer(drafting.pick(self.wallet, tournament, **asked, only_mark=True))


class Packs(TournamentEndpoint):
    serializer_class = serializers.DealtPackSerializer
    ordering = ("id",)

    @extend_schema(responses=serializers.DealtPackSerializer(many=True))
    def get(self, request: Request, game: str, tournament: UUID) -> Response:
        """Your sealed packs as they were opened, or every pack of a draft that is over."""
        page = self.paginate_queryset(dealing.packs_seen_by(access.find(self.game, tournament), self.wallet))
        return self.get_paginated_response(self.get_serializer(page, many=True).data)


class Deck(TournamentEndpoint):
    @extend_schema(request=serializers.PoolDeckCardsSerializer)
    def put(self, request: Request, game: str, tournament: UUID) -> Response:
        """Replaces your deck with cards of your pool and free basic cards."""
        cards = self.valid(serializers.PoolDeckCardsSerializer)["cards"]
        return self.answer(decks.replace_deck(self.wallet, tournament, cards))


class DeckCards(TournamentEndpoint):
    @extend_schema(request=serializers.PoolDeckChangeSerializer)
    def post(self, request: Request, game: str, tournament: UUID) -> Response:
        """Adds or removes copies of one card."""
        asked = self.valid(serializers.PoolDeckChangeSerializer)
        return self.answer(decks.change_copies(self.wallet, tournament, **asked))


class CompleteDeck(TournamentEndpoint):
    @answers_with_event
    def post(self, request: Request, game: str, tournament: UUID) -> Response:
        """Trims or fills your deck to its size."""
        return self.answer(decks.complete_deck(self.wallet, tournament))


class DeckFile(TournamentEndpoint):
    @extend_schema(responses=OpenApiTypes.BINARY)
    def get(self, request: Request, game: str, tournament: UUID, program: str) -> HttpResponse:
        """Your deck for `tabletop-simulator` or `cockatrice`, with the rest of your pool as its sideboard."""
        found = access.find(self.game, tournament)
        entrant = access.require_entrant(found, self.wallet)
        sideboard = Counter(entrant.pool) - Counter(entrant.deck)
        return deck_download(request, program, self.game, str(found), entrant.deck, sideboard)


class Practice(TournamentEndpoint):
    @extend_schema(request=None, responses={201: serializers.PairedDuelSerializer})
    def post(self, request: Request, game: str, tournament: UUID) -> Response:
        """Starts a duel against the AI with your deck. It does not count in the standings."""
        return Response(serializers.PairedDuelSerializer(results.practise(self.wallet, tournament)).data, 201)


class Rounds(TournamentEndpoint):
    @extend_schema(request=None, responses={201: serializers.TournamentSerializer})
    def post(self, request: Request, game: str, tournament: UUID) -> Response:
        """Pairs the next round. For the host."""
        return self.answer(rounds.start_round(self.game, tournament, self.wallet.user), 201)


class Finish(TournamentEndpoint):
    @answers_with_event
    def post(self, request: Request, game: str, tournament: UUID) -> Response:
        """Ends the event before its last round. For the host."""
        return self.answer(rounds.finish(self.game, tournament, self.wallet.user))


class Confirmation(TournamentEndpoint):
    writers = Who.SUPPORT

    @answers_with_event
    def post(self, request: Request, game: str, tournament: UUID) -> Response:
        """Confirms the results that players reported in a finished event, which pays its prizes."""
        return self.answer(rounds.confirm_results(self.game, tournament, self.user))


class PairingDuel(TournamentEndpoint):
    @extend_schema(request=None, responses=serializers.PairedDuelSerializer)
    def post(self, request: Request, game: str, tournament: UUID, pairing: int) -> Response:
        """Sits down to your match in the built-in duel."""
        return Response(serializers.PairedDuelSerializer(results.play(self.wallet, tournament, pairing)).data)


class PairingReports(TournamentEndpoint):
    @extend_schema(request=serializers.PairingResultSerializer)
    def post(self, request: Request, game: str, tournament: UUID, pairing: int) -> Response:
        """Says how your match ended. It counts once your opponent says the same."""
        winner = self.valid(serializers.PairingResultSerializer)["winner"]
        return self.answer(results.report(self.wallet, tournament, pairing, winner))


class PairingResult(TournamentEndpoint):
    writers = Who.PLAYER_OR_SERVER

    @extend_schema(request=serializers.PairingResultSerializer)
    def put(self, request: Request, game: str, tournament: UUID, pairing: int) -> Response:
        """Sets a match's result. For the host, or for the game's server, whose result also pays rewards."""
        winner = self.valid(serializers.PairingResultSerializer)["winner"]
        if self.viewer:
            return self.answer(results.settle(self.game, tournament, self.viewer.user, pairing, winner))
        return self.answer(results.report_from_server(self.game, tournament, pairing, winner))


class Rules(GameEndpoint):
    readers, writers = Who.MEMBER, Who.DESIGNER
    serializer_class = serializers.TournamentRulesSerializer

    def get(self, request: Request, game: str) -> Response:
        """The deck size, the free basic cards and the attribute that bots follow."""
        return Response(self.get_serializer(settings.rules_of(self.game)).data)

    def put(self, request: Request, game: str) -> Response:
        """Replaces them, for events that are hosted from now on."""
        asked = self.valid(serializers.TournamentRulesSerializer)
        with editing(self.game, self.user) as edit:
            settings.save_rules(edit, **asked)
        return self.get(request, game)


class Statistics(GameEndpoint):
    readers = Who.DESIGNER
    serializer_class = serializers.TournamentStatisticsSerializer

    def get(self, request: Request, game: str) -> Response:
        """How early players take each card, and how its decks do, over the latest events."""
        events, cards = statistics_of(self.game)
        rows = [
            vars(card)
            | {"code": card.face.code, "name": card.face.name, "rarity": card.face.rarity.name}
            | {"average_pick": card.average_pick, "win_percent": card.win_percent}
            for card in cards
        ]
        return Response(self.get_serializer({"events": events, "cards": rows}).data)
