"""REST routes for importing a card file and a zip of art."""

from dataclasses import asdict
from typing import Any

from drf_spectacular.utils import extend_schema, inline_serializer
from rest_framework import serializers as s
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response

from cardfiles.limits import FILE_BYTES
from cardfiles.options import Options
from collecting.api.base import GameEndpoint, Who
from collecting.gamefile.history import Consent
from collecting.gamefile.serializers import REVISION, ReviewSerializer
from collecting.importing.art import MAX_ZIP_BYTES, import_art
from collecting.importing.cards import import_cards
from collecting.importing.mapping import attribute_choices, column_mapping, rarity_mapping
from collecting.jobs.api import LongWork


def _texts(**options: Any) -> s.ListField:
    return s.ListField(child=s.CharField(allow_blank=True), **options)


def _counts(*names: str) -> dict[str, Any]:
    return {name: s.IntegerField() for name in names}


def _words(*names: str) -> dict[str, Any]:
    return {name: s.CharField(allow_blank=True) for name in names}


class ArtUploadSerializer(s.Serializer[Any]):
    file = s.FileField(allow_empty_file=True)
    dry_run = s.BooleanField(default=False, help_text="Answer with the report, and save nothing.")


class ZipUploadSerializer(ArtUploadSerializer):
    show_whole = s.BooleanField(default=False, help_text="Each of these pictures is the whole card.")


class CardUploadSerializer(ArtUploadSerializer):
    column = _texts(default=list, help_text="FIELD=HEADER or FIELD=POSITION, once for each field to map.")
    sheet = s.CharField(default="", allow_blank=True, help_text="A workbook's sheet, by name or position.")
    header_row = s.IntegerField(required=False, min_value=0, help_text="From 1; 0 if there is no header.")
    encoding = s.CharField(default="", allow_blank=True, max_length=40)
    set = s.CharField(
        default="", allow_blank=True, max_length=200, help_text="The set of rows that name none."
    )
    rarity = _texts(default=list, help_text="FILE=GAME, once for each of the file's rarities to map.")
    attribute = _texts(default=list, help_text="NAME=show, NAME=hide or NAME=omit, for any attribute.")
    overwrite = s.BooleanField(
        default=False, help_text="Also replace your edits, and restore what you deleted."
    )
    foils = s.BooleanField(default=False, help_text="Foil sheets deal foil variants, which are added.")
    link_printings = s.BooleanField(default=False, help_text="Later printings become variants of the first.")
    revision = s.CharField(default="", allow_blank=True, help_text=REVISION)


class CardImportSerializer(ReviewSerializer):
    dry_run = s.BooleanField()
    format = s.CharField()
    cards = inline_serializer("ImportedCards", _counts("added", "changed", "unchanged"))
    rows = inline_serializer(
        "ImportedRows",
        _counts("total", "cards", "merged", "skipped") | {"by_rarity": s.DictField(child=s.IntegerField())},
    )
    rarities = inline_serializer(
        "ImportedRarity",
        _words("name", "colour", "reveal")
        | _counts("cards")
        | {"percent": s.FloatField(), "new": s.BooleanField()},
        many=True,
    )
    parts = inline_serializer(
        "ImportedPart",
        _words("kind", "slug", "name")
        | {
            "new": s.BooleanField(),
            "cost": s.IntegerField(allow_null=True),
            "size": s.IntegerField(allow_null=True),
        },
        many=True,
    )
    columns = inline_serializer(
        "ImportedColumns",
        _words("sheet")
        | {"headers": _texts(), "sheets": _texts(), "sample": s.ListField(child=_texts())}
        | {"mapping": s.DictField(child=s.IntegerField())},
        allow_null=True,
    )
    attributes = inline_serializer(
        "ImportedAttribute",
        _words("name", "label", "kind", "sample", "choice") | {"new": s.BooleanField()},
        many=True,
    )
    pictures_to_fetch = s.IntegerField()
    assumed = _texts()
    kept = _texts()
    offers = _texts(help_text="Which of `foils` and `link_printings` would change this file.")
    rarity_mapping = s.DictField(child=s.CharField())
    unsupported = _texts()
    account = inline_serializer(
        "ImportedRow", _words("place", "outcome", "code", "rarity", "reason"), many=True
    )


class ArtImportSerializer(s.Serializer[Any]):
    dry_run = s.BooleanField()
    matched = inline_serializer("MatchedPicture", _words("file") | {"codes": _texts()}, many=True)
    skipped = inline_serializer("SkippedPicture", _words("file", "reason"), many=True)
    cards_without_art = s.IntegerField()
    card_shaped = s.BooleanField(help_text="The pictures look like finished cards: consider `show_whole`.")
    second_faces = inline_serializer("MatchedBack", _words("file") | {"codes": _texts()}, many=True)


class Upload(LongWork, GameEndpoint):
    parser_classes = (MultiPartParser,)
    readers = writers = Who.DESIGNER
    takes_dry_run = True


class CardImports(Upload):
    @extend_schema(request=CardUploadSerializer, responses={200: CardImportSerializer})
    def post(self, request: Request, game: str) -> Response:
        """Adds or updates cards, and the file's boosters, from any supported format. All or nothing."""
        given = self.valid(CardUploadSerializer)
        options = Options(
            column_mapping(given["column"]),
            given["sheet"],
            given.get("header_row"),
            given["encoding"],
            given["foils"],
            given["link_printings"],
        )
        data = given["file"].read(FILE_BYTES + 1)
        report = import_cards(
            self.game,
            data,
            self.user,
            options,
            given["dry_run"],
            set_name=given["set"],
            rarities=rarity_mapping(given["rarity"]),
            attributes=attribute_choices(given["attribute"]),
            overwrite=given["overwrite"],
            consent=Consent(given["revision"]),
        )
        return Response(report.to_json())


class ArtImports(Upload):
    @extend_schema(request=ZipUploadSerializer, responses={200: ArtImportSerializer})
    def post(self, request: Request, game: str) -> Response:
        """Gives cards their art from a zip of pictures, each named by a card's code or name."""
        given = self.valid(ZipUploadSerializer)
        data = given["file"].read(MAX_ZIP_BYTES + 1)
        return Response(asdict(import_art(self.game, data, self.user, given["dry_run"], given["show_whole"])))
