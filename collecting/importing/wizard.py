"""The admin's import pages. The browser keeps the file and sends it with each step: the server keeps none."""

from functools import partial
from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_http_methods

from cardfiles import limits
from cardfiles.options import Options
from cardfiles.tables.headers import FIELDS
from collecting.admin.navigation import game_url
from collecting.admin.pages import designer_page, user_of
from collecting.gamefile.history import GameChanged, NotAccepted
from collecting.gamefile.steps import consent_of, finished, shown_diff, step
from collecting.importing.art import MAX_ZIP_BYTES, import_art
from collecting.importing.cards import import_cards
from collecting.importing.report import Report, columns_json
from collecting.models import Game
from guards.refusals import Invalid, TooLarge

_ROWS_SHOWN = 300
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


@designer_page
@require_http_methods(["GET", "HEAD", "POST"])
def cards(request: HttpRequest, game: Game) -> HttpResponse:
    context: dict[str, Any] = {"most_bytes": limits.FILE_BYTES, "given": request.POST.dict()}
    if request.method == "POST":
        form = UploadForm(request.POST, request.FILES)
        try:
            report = _import_or_preview(request, game, form, context)
        except (Invalid, TooLarge) as refusal:
            columns = refusal.facts.get("columns")
            context["problem"] = refusal.detail
        else:
            if not report.dry_run:
                if report.pictures_to_fetch:
                    _offer_to_fetch(request, game, report.pictures_to_fetch)
                return finished(request, game, report.summary(), report.change)
            columns = report.file.columns and columns_json(report.file.columns)
            others = [row for row in report.file.rows if row.outcome != "card"]
            context |= {"report": report, "others": others[:_ROWS_SHOWN], "more": len(others[_ROWS_SHOWN:])}
            context["colours"] = [rarity.colour for rarity in report.rarities if rarity.colour]
            context |= shown_diff(request, report.diff, report.revision)
            context["own_rarities"] = own = list(game.rarities.values_list("name", flat=True))
            context["rarity_choices"] = _rarity_choices(report, own, form.rarities())
        context["columns"] = columns and _choices(columns)
    return step(request, "cards", _("Import cards"), context)


def _offer_to_fetch(request: HttpRequest, game: Game, count: int) -> None:
    words = ngettext("%d picture has an address.", "%d pictures have addresses.", count) % count
    link = game_url("card-faces", game), _("Fetch pictures")
    messages.info(request, format_html('{} <a href="{}">{}</a>', words, *link))


def _import_or_preview(request: HttpRequest, game: Game, form: UploadForm, context: dict[str, Any]) -> Report:
    """Import the file if that was confirmed, with every tick, for the game as shown. Else preview it."""
    data, given = form.content(limits.FILE_BYTES), form.cleaned_data
    run = partial(
        import_cards,
        game,
        data,
        user_of(request),
        form.options(),
        set_name=given["set"],
        rarities=form.rarities(),
        attributes=form.attributes(),
        overwrite=given["overwrite"],
    )
    if "confirm" in request.POST:
        try:
            return run(consent=consent_of(request))
        except (GameChanged, NotAccepted) as refusal:
            context["problem"] = refusal.detail
    return run(dry_run=True)


def _rarity_choices(report: Report, own: list[str], chosen: dict[str, str]) -> list[dict[str, Any]]:
    """Describe the choice for each of the file's rarities. One that was changed is sent with each step."""
    return [
        {"theirs": theirs, "ours": ours if ours in own else "", "chosen": theirs in chosen}
        for theirs, ours in report.rarity_mapping.items()
    ]


@designer_page
@require_http_methods(["GET", "HEAD", "POST"])
def art(request: HttpRequest, game: Game) -> HttpResponse:
    context: dict[str, Any] = {"most_bytes": MAX_ZIP_BYTES, "game": game}
    if request.method == "POST":
        try:
            data = UploadForm(request.POST, request.FILES).content(MAX_ZIP_BYTES)
            report = import_art(
                game, data, user_of(request), "confirm" not in request.POST, "whole" in request.POST
            )
        except (Invalid, TooLarge) as refusal:
            context["problem"] = refusal.detail
        else:
            if not report.dry_run:
                for skipped in report.skipped[:5]:
                    messages.warning(request, f"{skipped.file}: {skipped.reason}")
                return finished(request, game, report.summary())
            has_chosen = request.POST.get("whole-for") == str(len(data))  # for this very file
            context |= {
                "report": report,
                "whole": "whole" in request.POST if has_chosen else report.card_shaped,
                "matched": report.matched[:_ROWS_SHOWN],
                "skipped": report.skipped[:_ROWS_SHOWN],
            }
    return step(request, "art", _("Import art"), context)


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
