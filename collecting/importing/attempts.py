"""One step of the admin's imports, a preview or the import itself, as the page or the worker takes it."""

import dataclasses
from functools import partial
from typing import IO, Any

from django import forms
from django.contrib import messages
from django.http import QueryDict
from django.utils.datastructures import MultiValueDict
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext

from accounts.models import User
from cardfiles import limits
from cardfiles.options import Options
from cardfiles.tables.headers import FIELDS
from collecting.admin.navigation import game_url
from collecting.gamefile.history import GameChanged, NotAccepted
from collecting.gamefile.importing import upload_game
from collecting.gamefile.steps import Finished, consent_of, shown_diff
from collecting.importing.cards import import_cards
from collecting.importing.report import Report, columns_json
from collecting.models import Game
from guards.refusals import Invalid, Refusal, TooLarge

ROWS_SHOWN = 300
_LABELS = {
    "code": _("Id"),
    "kind": _("Card or token"),
    "packs": _("Boosters"),
    "back_picture": _("Picture of the back"),
}
_ENCODINGS = [
    ("utf-8", "UTF-8"),
    ("cp1252", _("Western European")),
    ("mac_roman", _("Western European, Mac")),
    ("cp1250", _("Central European")),
    ("cp1251", _("Cyrillic")),
    ("cp1254", _("Turkish")),
    ("cp932", _("Japanese")),
    ("cp949", _("Korean")),
    ("gb18030", _("Simplified Chinese")),
    ("big5", _("Traditional Chinese")),
]


class UploadForm(forms.Form):
    file = forms.FileField(allow_empty_file=True, error_messages={"required": _("Choose the file.")})
    sheet = forms.CharField(required=False)
    header_row = forms.IntegerField(required=False, min_value=0)
    encoding = forms.CharField(required=False, max_length=40)
    set = forms.CharField(required=False, max_length=200)
    overwrite = forms.BooleanField(required=False)
    foils = forms.BooleanField(required=False)
    link_printings = forms.BooleanField(required=False)

    def content(self, limit: int) -> bytes:
        if not self.is_valid():
            raise Invalid(" ".join(str(error) for errors in self.errors.values() for error in errors))
        data: bytes = self.cleaned_data["file"].read(limit + 1)
        return data

    def options(self) -> Options:
        given = self.cleaned_data
        columns = {name: self.data[f"column-{name}"] for name in FIELDS if f"column-{name}" in self.data}
        return Options(
            columns,
            given["sheet"],
            given["header_row"],
            given["encoding"],
            given["foils"],
            given["link_printings"],
        )

    def rarities(self) -> dict[str, str]:
        """Return the file's rarities for which the creator has chosen another than the one shown."""
        rows = (self.data.getlist(name) for name in ("rarity-file", "rarity-shown", "rarity-game"))  # type: ignore[attr-defined]
        return {theirs: ours for theirs, shown, ours in zip(*rows, strict=False) if ours != shown}

    def attributes(self) -> dict[str, str]:
        """Return what the creator has chosen for each of the file's attributes."""
        rows = (self.data.getlist(name) for name in ("attribute-name", "attribute-choice"))  # type: ignore[attr-defined]
        return dict(zip(*rows, strict=False))


def attempt_cards(user: User, game: Game, fields: QueryDict, file: Any) -> Finished | dict[str, Any]:
    """Import the card list if that was confirmed. Otherwise return the preview's context."""
    context: dict[str, Any] = {"given": fields.dict()}
    form = UploadForm(fields, MultiValueDict({"file": [file]}))
    try:
        report = _import_or_preview(user, game, fields, form, context)
    except (Invalid, TooLarge) as refusal:
        columns = refusal.facts.get("columns")
        context["problem"] = refusal.detail
    else:
        if not report.dry_run:
            offers = [_offer_to_fetch(game, report.pictures_to_fetch)] if report.pictures_to_fetch else []
            return Finished.of(game, report.summary(), report.change, *offers)
        columns = report.file.columns and columns_json(report.file.columns)
        others = [row for row in report.file.rows if row.outcome != "card"]
        context |= {"report": report, "others": others[:ROWS_SHOWN], "more": len(others[ROWS_SHOWN:])}
        context["colours"] = [rarity.colour for rarity in report.rarities if rarity.colour]
        context |= shown_diff(fields, report.diff, report.revision)
        context["own_rarities"] = own = list(game.rarities.values_list("name", flat=True))
        context["rarity_choices"] = _rarity_choices(report, own, form.rarities())
    return context | {"columns": columns and _choices(columns)}


def _offer_to_fetch(game: Game, count: int) -> tuple[int, str]:
    words = ngettext("%d picture has an address.", "%d pictures have addresses.", count) % count
    link = game_url("card-faces", game), _("Fetch pictures")
    return messages.INFO, format_html('{} <a href="{}">{}</a>', words, *link)


def _import_or_preview(
    user: User, game: Game, fields: QueryDict, form: UploadForm, context: dict[str, Any]
) -> Report:
    """Import the file if that was confirmed, with every tick, for the game as shown. Else preview it."""
    data, given = form.content(limits.FILE_BYTES), form.cleaned_data
    run = partial(
        import_cards,
        game,
        data,
        user,
        form.options(),
        set_name=given["set"],
        rarities=form.rarities(),
        attributes=form.attributes(),
        overwrite=given["overwrite"],
    )
    if "confirm" in fields:
        try:
            return run(consent=consent_of(fields))
        except (GameChanged, NotAccepted) as refusal:
            context["problem"] = refusal.detail
    return run(dry_run=True)


def _rarity_choices(report: Report, own: list[str], chosen: dict[str, str]) -> list[dict[str, Any]]:
    """Describe the choice for each of the file's rarities. One that was changed is sent with each step."""
    return [
        {"theirs": theirs, "ours": ours if ours in own else "", "chosen": theirs in chosen}
        for theirs, ours in report.rarity_mapping.items()
    ]


def _choices(columns: dict[str, Any]) -> dict[str, Any]:
    """Describe each field with its column and that column's first values, for the mapping."""
    fields = []
    for name in FIELDS:
        position = columns["mapping"].get(name)
        values = [row[position - 1] for row in columns["sample"]] if position else []
        label = _LABELS.get(name, name.replace("_", " ").capitalize())
        fields.append(
            {"name": name, "label": label, "position": position, "sample": " · ".join(filter(None, values))}
        )
    return columns | {"fields": fields, "encodings": _ENCODINGS}


def attempt_game_file(user: User, fields: QueryDict, file: IO[bytes] | None) -> Finished | dict[str, Any]:
    """Import the file if that was confirmed, with every tick. Otherwise return the preview's context."""
    if file is None:
        return {"problem": _("Choose the file.")}
    context, replace = {}, forms.BooleanField().to_python(fields.get("replace"))
    try:
        if "confirm" in fields or replace:
            try:
                result = upload_game(
                    file, user, False, dataclasses.replace(consent_of(fields), may_update=replace)
                )
            except (GameChanged, NotAccepted) as refusal:
                context["problem"] = refusal.detail
                file.seek(0)
            else:
                warnings = [(messages.WARNING, warning) for warning in result.warnings[:10]]
                return Finished.of(
                    result.game, _("Loaded “%s”.") % result.game.name, result.change, *warnings
                )
        result = upload_game(file, user, dry_run=True)
    except Refusal as refusal:
        return {"problem": refusal.detail}
    return context | {"result": result} | shown_diff(fields, result.diff, result.revision)
