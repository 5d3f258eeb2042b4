"""The shapes in which REST gives an import's diff, an entry of the log and an undo."""

from typing import Any

from rest_framework import serializers as s

from collecting.api.serializers import ChangeSerializer, ImportedSerializer

REVISION = "From a dry run's answer. If the game has changed since, the answer is 409 game_changed."


class DiffLineSerializer(s.Serializer[Any]):
    part = s.CharField(help_text="The game file's key, such as cards or packs; game for the settings.")
    key = s.CharField(allow_blank=True, help_text="Its code, slug or name.")
    name = s.CharField()
    action = s.CharField(help_text="added, changed or deleted")
    before = s.DictField(help_text="The fields that change, or the whole of what is deleted.")
    after = s.DictField()
    players = s.IntegerField(help_text="How many hold it.")


class OddsLineSerializer(s.Serializer[Any]):
    pack = s.CharField()
    tier = s.CharField()
    before = s.CharField(allow_blank=True)
    after = s.CharField(allow_blank=True)


class DiffSerializer(s.Serializer[Any]):
    changes = DiffLineSerializer(many=True)
    odds = OddsLineSerializer(many=True)
    reordered = s.ListField(child=s.CharField())
    players = s.IntegerField(help_text="How many hold anything that is changed or deleted.")
    destructive = s.DictField(child=s.CharField(), help_text="delete, unpublish, economy, held or overwrite.")


class ReviewSerializer(s.Serializer[Any]):
    diff = DiffSerializer()
    warnings = s.ListField(child=s.CharField())
    revision = s.CharField(allow_blank=True, help_text="Of the game as it was before.")
    change = s.IntegerField(allow_null=True, help_text="The log's entry by which this can be undone.")


class GameImportSerializer(ImportedSerializer, ReviewSerializer):
    pass


class UndoRequestSerializer(s.Serializer[Any]):
    dry_run = s.BooleanField(default=False, help_text="Answer with the diff, and save nothing.")
    revision = s.CharField(default="", allow_blank=True, help_text=REVISION)
    accept = s.ListField(
        child=s.CharField(),
        required=False,
        help_text="The keys of the diff's `destructive` that you accept. Another is a 409 not_accepted.",
    )


class UndoneSerializer(ReviewSerializer):
    dry_run = s.BooleanField()


class LoggedChangeSerializer(ChangeSerializer):
    undone = s.BooleanField(allow_null=True, help_text="Null unless it is an import or a bulk edit.")

    class Meta(ChangeSerializer.Meta):
        fields = [*ChangeSerializer.Meta.fields, "undone"]


class DetailedChangeSerializer(LoggedChangeSerializer):
    diff = DiffSerializer(allow_null=True)

    class Meta(LoggedChangeSerializer.Meta):
        fields = [*LoggedChangeSerializer.Meta.fields, "diff"]
