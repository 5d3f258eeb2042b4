"""What the duel's routes take and give. Each answer is picked from `matches.duels.showing.show`."""

from typing import Any

from rest_framework import serializers

from duel.lanes import ROOM
from duel.rules import LANES
from duel.terrains import TERRAINS
from guards.limits import MAX_ID
from matches.models import Duel, Outcome, Reward

Shape = serializers.Serializer[Any]


class DeckChoiceSerializer(Shape):
    deck = serializers.IntegerField(
        min_value=1,
        max_value=MAX_ID,
        allow_null=True,
        default=None,
        help_text="One of yours, or null for a loaner.",
    )


class NewDuelSerializer(DeckChoiceSerializer):
    mode = serializers.ChoiceField(Duel.Mode.values)


class PlaySerializer(Shape):
    card = serializers.IntegerField(help_text="The `id` of a card in your hand.")
    lane = serializers.IntegerField(help_text="0, 1 or 2.")


class TurnSerializer(Shape):
    turn = serializers.IntegerField(help_text="So that a late request cannot spend the next turn.")
    plays = serializers.ListField(child=PlaySerializer(), max_length=LANES * ROOM, help_text="Empty to pass.")


class DuelCardSerializer(Shape):
    code = serializers.CharField(source="face.code")
    name = serializers.CharField(source="face.name")
    cost = serializers.IntegerField(source="face.cost")
    power = serializers.IntegerField(source="face.power")
    ability = serializers.CharField(source="face.ability", allow_blank=True)
    ability_text = serializers.CharField(allow_blank=True)


class HeldCardSerializer(DuelCardSerializer):
    id = serializers.IntegerField()


class EffectSerializer(Shape):
    ability = serializers.CharField()
    amount = serializers.IntegerField()


class BoardCardSerializer(DuelCardSerializer):
    base_power = serializers.IntegerField(help_text="Before abilities and terrain.")
    turn = serializers.IntegerField(help_text="When it was played.")
    effects = EffectSerializer(many=True, help_text="What the latest reveal did to it.")


class SideSerializer(Shape):
    total = serializers.IntegerField()
    cards = BoardCardSerializer(many=True)


class LaneSerializer(Shape):
    terrain = serializers.ChoiceField(list(TERRAINS))
    text = serializers.CharField()
    room = serializers.IntegerField(help_text="How many cards you may play here this turn.")
    you = SideSerializer()
    rival = SideSerializer()


class StandingSerializer(Shape):
    name = serializers.CharField()
    connected = serializers.BooleanField()
    ready = serializers.BooleanField(help_text="Has ended this turn.")
    energy = serializers.IntegerField()
    hand_size = serializers.IntegerField()
    pile_size = serializers.IntegerField()


class DuelResultSerializer(Shape):
    outcome = serializers.ChoiceField(Outcome.values)
    completed = serializers.BooleanField(help_text="False if you left.")
    decided_by = serializers.ChoiceField(["lanes", "power", "draw", "leaving"])


class DuelRewardSerializer(serializers.ModelSerializer[Reward]):
    class Meta:
        model = Reward
        fields = ["amount", "withheld", "status", "unplayed"]


class ReplayedTurnSerializer(Shape):
    turn = serializers.IntegerField()
    lanes = LaneSerializer(many=True)


class DuelSerializer(Shape):
    id = serializers.UUIDField()
    url = serializers.URLField(help_text="Its page. For a challenge, the link to send.")
    mode = serializers.ChoiceField(Duel.Mode.values)
    status = serializers.ChoiceField(Duel.Status.values)
    turn = serializers.IntegerField(allow_null=True)
    turns = serializers.IntegerField()
    seconds_left = serializers.FloatField(allow_null=True, help_text="Of this turn; null if no clock runs.")
    held = serializers.BooleanField(help_text="The clock waits until both players have asked for the board.")
    called_off = serializers.BooleanField(help_text="Cancelled after the deal. It counts against nobody.")
    missed_turns = serializers.IntegerField(help_text="Yours, in a row. The second counts as leaving.")
    rematch_of = serializers.UUIDField(allow_null=True)
    tournament = serializers.UUIDField(allow_null=True, help_text="The event whose match this is.")
    rematch_offered = serializers.BooleanField(help_text="Your rival is waiting for a rematch of this duel.")
    you = StandingSerializer(allow_null=True)
    rival = StandingSerializer(allow_null=True)
    lanes = LaneSerializer(many=True)
    hand = HeldCardSerializer(many=True)
    plays = PlaySerializer(many=True, help_text="Yours, once you have ended the turn.")
    result = DuelResultSerializer(allow_null=True)
    reward = DuelRewardSerializer(allow_null=True)
    replay = ReplayedTurnSerializer(many=True, help_text="The lanes after each turn, once the duel is over.")


class DuelSummarySerializer(serializers.ModelSerializer[Duel]):
    class Meta:
        model = Duel
        fields = ["id", "mode", "status", "match", "created_at"]
