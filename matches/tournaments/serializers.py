"""What the REST routes of events take, and what they answer."""

from typing import Any

from rest_framework import serializers as fields

from collecting.deckbuilding.limits import MAX_CARDS
from collecting.journal.goods import Goods
from collecting.journal.serializers import GoodsField, GoodsSerializer
from guards.limits import MAX_ID
from matches.tournaments import hosting, settings
from matches.tournaments.models import Format, Pairing, Status


class Shape(fields.Serializer[Any]):
    pass


def _slugs(**options: Any) -> fields.ListField:
    return fields.ListField(child=fields.CharField(max_length=60), max_length=hosting.MAX_PACKS, **options)


def _optional_count(most: int, help_text: str) -> fields.IntegerField:
    return fields.IntegerField(
        min_value=1, max_value=most, allow_null=True, default=None, help_text=help_text
    )


class NewTournamentSerializer(Shape):
    format = fields.ChoiceField(Format.choices)
    packs = _slugs(min_length=1, help_text="Each seat gets these, in this order.")
    seats = fields.IntegerField(min_value=hosting.MIN_SEATS, max_value=hosting.MAX_SEATS, default=8)
    name = fields.CharField(max_length=hosting.MAX_NAME, allow_blank=True, default="")
    listed = fields.BooleanField(default=False, help_text="Or else only its link leads to it.")
    seated = fields.BooleanField(default=True, help_text="Whether the host takes a seat.")
    pick_seconds = fields.IntegerField(
        min_value=1,
        max_value=hosting.MAX_PICK_SECONDS,
        allow_null=True,
        default=hosting.PICK_SECONDS,
        help_text="Null for no clock.",
    )
    deck_size = _optional_count(settings.MAX_DECK_SIZE, "By default, the game's for events.")
    rounds = _optional_count(hosting.MAX_ROUNDS, "By default, enough to leave one player unbeaten.")
    weeks = fields.IntegerField(min_value=1, max_value=hosting.MAX_WEEKS, default=1, help_text="Of a league.")
    weekly_packs = _slugs(default=list, help_text="For each later week. By default, the last of `packs`.")
    keep = fields.BooleanField(default=False, help_text="Players keep their cards. For owner and support.")
    entry = GoodsField(allow_empty=True, required=False, help_text="Currency only. For owner and support.")
    prizes = fields.ListField(
        child=GoodsField(allow_empty=True),
        max_length=hosting.MAX_SEATS,
        default=list,
        help_text="For first place, second place and so on. For owner and support.",
    )

    def validate_entry(self, entry: Goods) -> dict[str, int]:
        if set(entry) - {"currency"}:
            raise fields.ValidationError("An entry is paid in currency only.")
        return entry.get("currency", {})


class NewPickSerializer(Shape):
    number = fields.IntegerField(min_value=0, max_value=MAX_ID, help_text="The `number` of your `pick`.")
    card = fields.IntegerField(min_value=0, max_value=MAX_ID, help_text="The `id` of one of its cards.")


class PairingResultSerializer(Shape):
    winner = fields.CharField(max_length=150, allow_null=True, help_text="A player, or null for a draw.")


class PoolDeckCardsSerializer(Shape):
    cards = fields.DictField(
        child=fields.IntegerField(min_value=0, max_value=MAX_CARDS), help_text="By code."
    )


class PoolDeckChangeSerializer(Shape):
    card = fields.CharField(max_length=100)
    change = fields.IntegerField(min_value=-MAX_CARDS, max_value=MAX_CARDS)


class TournamentRulesSerializer(Shape):
    deck_size = _optional_count(settings.MAX_DECK_SIZE, "Null: the game's.")
    basic_cards = fields.ListField(
        child=fields.CharField(max_length=100), max_length=settings.MAX_BASIC_CARDS, default=list
    )
    bot_attribute = fields.CharField(max_length=settings.MAX_ATTRIBUTE, allow_blank=True, default="")


class TournamentTermsSerializer(Shape):
    id = fields.UUIDField()
    name = fields.CharField()
    url = fields.CharField(help_text="The path of its page.")
    host = fields.CharField()
    format = fields.ChoiceField(Format.choices)
    status = fields.CharField(help_text=", ".join(Status.values))
    listed = fields.BooleanField()
    seats = fields.IntegerField()
    packs = _slugs()
    pick_seconds = fields.IntegerField(allow_null=True)
    deck_size = fields.IntegerField()
    basic_cards = fields.ListField(child=fields.CharField())
    rounds = fields.IntegerField(allow_null=True)
    round = fields.IntegerField()
    weeks = fields.IntegerField()
    week = fields.IntegerField()
    weekly_packs = _slugs()
    next_packs_at = fields.DateTimeField(allow_null=True)
    keep = fields.BooleanField()
    entry = GoodsSerializer()
    prizes = GoodsSerializer(many=True)
    prizes_paid = fields.BooleanField()
    created_at = fields.DateTimeField()


class ListedTournamentSerializer(TournamentTermsSerializer):
    seats_taken = fields.IntegerField()


class EntrantNameSerializer(Shape):
    player = fields.CharField(allow_null=True, help_text="Null for a bot.")
    name = fields.CharField(help_text="For people to read.")


class EntrantSerializer(EntrantNameSerializer):
    seat = fields.IntegerField(allow_null=True, help_text="From 1. Passing left leads to the next.")
    bot = fields.BooleanField()
    dropped = fields.BooleanField()
    away = fields.BooleanField()
    packs_waiting = fields.IntegerField()
    ready = fields.BooleanField(help_text="Whether their deck is.")


class PoolCardSerializer(Shape):
    code = fields.CharField()
    name = fields.CharField()
    rarity = fields.CharField()


class OfferedCardSerializer(PoolCardSerializer):
    id = fields.IntegerField()


class PickSerializer(Shape):
    number = fields.IntegerField(help_text="From 1, counted through all of the packs.")
    turn = fields.IntegerField(help_text="From 1, counted within this pack.")
    cards = OfferedCardSerializer(many=True)
    marked = fields.IntegerField(allow_null=True)
    seconds_left = fields.FloatField(allow_null=True)


class PoolDeckSerializer(PoolDeckCardsSerializer):
    size = fields.IntegerField()
    size_due = fields.IntegerField()
    ready = fields.BooleanField()


class PlayersReportSerializer(EntrantNameSerializer, PairingResultSerializer):
    pass


class PairingSerializer(PairingResultSerializer):
    id = fields.IntegerField()
    round = fields.IntegerField()
    players = EntrantNameSerializer(many=True, help_text="One for a bye.")
    yours = fields.BooleanField()
    decided = fields.BooleanField()
    source = fields.CharField(allow_null=True, help_text=", ".join(Pairing.Source.values))  # type: ignore[assignment]
    may_settle = fields.BooleanField(help_text="Whether the host can set its result.")
    confirmed = fields.BooleanField()
    disputed = fields.BooleanField()
    reports = PlayersReportSerializer(many=True)


class SwissStandingSerializer(EntrantNameSerializer):
    rank = fields.IntegerField()
    points = fields.IntegerField()
    wins = fields.IntegerField()
    losses = fields.IntegerField()
    draws = fields.IntegerField()
    opponents_win_percent = fields.FloatField()
    dropped = fields.BooleanField()
    prize = GoodsSerializer(allow_null=True)


class TournamentSerializer(TournamentTermsSerializer):
    is_host = fields.BooleanField()
    is_removed = fields.BooleanField(help_text="Whether the host has taken you out.")
    removed = EntrantNameSerializer(many=True, help_text="Those who were taken out. For the host only.")
    you = EntrantSerializer(allow_null=True)
    players = EntrantSerializer(many=True)
    paused = fields.BooleanField()
    pack_number = fields.IntegerField(allow_null=True)
    passing = fields.CharField(allow_null=True, help_text="left, right")
    pick = PickSerializer(allow_null=True)
    pool = PoolCardSerializer(many=True, help_text="One row a copy.")
    deck = PoolDeckSerializer(allow_null=True)
    pairings = PairingSerializer(many=True)
    standings = SwissStandingSerializer(many=True)


class LoggedPickSerializer(Shape):
    number = fields.IntegerField()
    pack_number = fields.IntegerField()
    turn = fields.IntegerField()
    by = fields.CharField(help_text="player, mark, clock, bot")
    code = fields.CharField()
    passed = fields.ListField(child=fields.CharField())


class SeatLogSerializer(EntrantNameSerializer):
    seat = fields.IntegerField()
    picks = LoggedPickSerializer(many=True)


class PickLogSerializer(Shape):
    seats = SeatLogSerializer(many=True)


class DealtPackSerializer(Shape):
    id = fields.IntegerField()
    pack = fields.CharField(source="pack_type.slug")
    week = fields.IntegerField()
    cards = fields.ListField(source="codes", child=fields.CharField())


class PairedDuelSerializer(Shape):
    duel = fields.UUIDField(source="pk")
    url = fields.CharField(source="get_absolute_url")


class CardStatisticsSerializer(PoolCardSerializer):
    seen = fields.IntegerField(help_text="Picks in which a player could have taken it.")
    picked = fields.IntegerField()
    average_pick = fields.FloatField(allow_null=True, help_text="1 is the first card out of a pack.")
    pools = fields.IntegerField()
    decks = fields.IntegerField()
    matches = fields.IntegerField()
    win_percent = fields.FloatField(allow_null=True)


class TournamentStatisticsSerializer(Shape):
    events = fields.IntegerField()
    cards = CardStatisticsSerializer(many=True)
