"""REST routes for what the editors do beyond the usual resource routes."""

from dataclasses import asdict
from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import mixins, serializers
from rest_framework.request import Request
from rest_framework.response import Response

from collecting.api.base import GameEndpoint, Who
from collecting.api.fields import AttributesField
from collecting.api.serializers import CardSerializer, PackSerializer
from collecting.editing import bulk, deleting, editing
from collecting.editing.copying import duplicate_pack
from collecting.editing.drafts import try_pack
from collecting.jobs.api import LongWork
from collecting.models import Card


class CreatorEndpoint(GameEndpoint):
    readers = writers = Who.DESIGNER


class SharedCardFieldsSerializer(CardSerializer):
    attributes = AttributesField(required=False, help_text="Only those named change. Null takes one away.")

    class Meta(CardSerializer.Meta):
        fields = [*bulk.FIELDS, "attributes"]

    def get_fields(self) -> dict[str, Any]:
        fields = super().get_fields()
        fields["rarity"].required = False
        return fields


class CardEditSerializer(serializers.Serializer[Any]):
    cards = serializers.ListField(child=serializers.CharField(), write_only=True, help_text="Their codes.")
    values = SharedCardFieldsSerializer(write_only=True)
    changed = serializers.IntegerField(read_only=True)


class CardEdits(LongWork, CreatorEndpoint):
    serializer_class = CardEditSerializer

    def post(self, request: Request, game: str) -> Response:
        """Gives many cards the same values, all or nothing."""
        asked = self.valid(CardEditSerializer)
        with editing(self.game, self.user) as edit:
            tally = bulk.change_cards(edit, asked["cards"], asked["values"])
        return Response({"changed": tally.changed})


class PackDraftSerializer(serializers.Serializer[Any]):
    name = serializers.CharField(max_length=200, default="Draft")
    composition = serializers.DictField(help_text="A pack's keys as in the game file: size, pool, tiers...")


class PackTrialSerializer(serializers.Serializer[Any]):
    summary = serializers.CharField(allow_blank=True, help_text="Such as “13 fixed + 1 rolled”.")
    problem = serializers.CharField(allow_blank=True, help_text="Why it could not be opened.")
    can_be_saved = serializers.BooleanField()
    odds = serializers.DictField(allow_null=True, help_text="As the odds of a saved pack.")
    sample = serializers.ListField(child=serializers.DictField(), help_text="One pack: code, name and tier.")


class PackDrafts(CreatorEndpoint):
    changes_nothing = True

    @extend_schema(request=PackDraftSerializer, responses=PackTrialSerializer)
    def post(self, request: Request, game: str) -> Response:
        """The exact odds of a pack that is not saved, and a sample of it. Nothing changes."""
        return Response(asdict(try_pack(self.game, **self.valid(PackDraftSerializer))))


class PackCopies(CreatorEndpoint):
    @extend_schema(request=None, responses={201: PackSerializer})
    def post(self, request: Request, game: str, pack: str) -> Response:
        """Duplicates a pack type."""
        with editing(self.game, self.user) as edit:
            copy = duplicate_pack(edit, deleting.find_part(self.game, "pack", pack))
        copy.refresh_from_db()
        return Response(PackSerializer(copy).data, 201)


class DeletionSerializer(serializers.Serializer[Any]):
    kind = serializers.ChoiceField(list(deleting.MODELS))
    keys = serializers.ListField(
        child=serializers.CharField(), min_length=1, max_length=bulk.MOST_AT_ONCE, help_text="Codes or slugs."
    )
    dry_run = serializers.BooleanField(default=False, help_text="Report, but delete nothing.")


class TouchedPackSerializer(serializers.Serializer[Any]):
    slug = serializers.CharField()
    name = serializers.CharField()
    problem = serializers.CharField(allow_blank=True, help_text="Empty if only its odds change.")
    sealed = serializers.IntegerField(help_text="How many players hold unopened, counting boxes.")


class DeletionEffectsSerializer(serializers.Serializer[Any]):
    packs = TouchedPackSerializer(many=True)
    boxes = serializers.ListField(child=serializers.CharField(), help_text="Deleted with the pack type.")
    decks = serializers.ListField(child=serializers.CharField(), help_text="The creator's, which lose cards.")
    players = serializers.IntegerField(help_text="How many hold it. They keep it.")
    player_names = serializers.ListField(child=serializers.CharField(), help_text="Twenty at most.")
    held = serializers.IntegerField(help_text="Copies, or unopened packs and boxes.")
    player_decks = serializers.IntegerField()


class Deletions(LongWork, CreatorEndpoint):
    takes_dry_run = True

    @extend_schema(request=DeletionSerializer, responses=DeletionEffectsSerializer)
    def post(self, request: Request, game: str) -> Response:
        """Deletes cards, decks, pack types or boxes, and says which packs and players that touches."""
        asked = self.valid(DeletionSerializer)
        effects = deleting.effects_of_deleting(self.game, asked["kind"], asked["keys"])
        if not asked["dry_run"]:
            with editing(self.game, self.user) as edit:
                deleting.delete(edit, asked["kind"], asked["keys"])
        return Response(asdict(effects))


class DeletedPartSerializer(serializers.Serializer[Any]):
    key = serializers.SerializerMethodField(help_text="Its code or slug.")
    name = serializers.CharField()

    def get_key(self, part: Any) -> str:
        return str(part.code if isinstance(part, Card) else part.slug)


class DeletedParts(mixins.ListModelMixin, CreatorEndpoint):
    serializer_class = DeletedPartSerializer
    queryset = Card.objects.none()

    def get_queryset(self) -> Any:
        return deleting.MODELS[self.kwargs["kind"]].with_retired.filter(game=self.game, retired=True)

    def get(self, request: Request, game: str, kind: str) -> Response:
        """What was deleted and can be restored."""
        return self.list(request)


class RestorationSerializer(serializers.Serializer[Any]):
    kind = serializers.ChoiceField(deleting.RESTORABLE)
    key = serializers.CharField(help_text="Its code or slug.")


class Restorations(CreatorEndpoint):
    serializer_class = RestorationSerializer

    def post(self, request: Request, game: str) -> Response:
        """Brings back a deleted card, pack type or box."""
        asked = self.valid(RestorationSerializer)
        with editing(self.game, self.user) as edit:
            deleting.restore(edit, **asked)
        return Response(asked)
