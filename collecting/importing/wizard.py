"""The admin's import pages. The browser keeps the file and sends it with each step: the server keeps none."""

from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_http_methods

from cardfiles import limits
from cardfiles.options import Options
from cardfiles.tables.headers import FIELDS
from collecting.admin.pages import game_admin_page, render_admin, user_of
from collecting.importing.art import MAX_ZIP_BYTES, import_art
from collecting.importing.cards import import_cards
from collecting.importing.report import columns_json
from collecting.models import Game
from guards.refusals import Invalid, TooLarge

_ROWS_SHOWN = 300
_LABELS = {"code": _("Id"), "kind": _("Card or token"), "packs": _("Boosters")}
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

    def content(self, limit: int) -> bytes:
        if not self.is_valid():
            raise Invalid(" ".join(str(error) for errors in self.errors.values() for error in errors))
        data: bytes = self.cleaned_data["file"].read(limit + 1)
        return data

    def options(self) -> Options:
        given = self.cleaned_data
        columns = {name: self.data[f"column-{name}"] for name in FIELDS if f"column-{name}" in self.data}
        return Options(columns, given["sheet"], given["header_row"], given["encoding"])


@game_admin_page
@require_http_methods(["GET", "HEAD", "POST"])
def cards(request: HttpRequest, game: Game) -> HttpResponse:
    context: dict[str, Any] = {"most_bytes": limits.FILE_BYTES, "given": request.POST.dict()}
    if request.method == "POST":
        form = UploadForm(request.POST, request.FILES)
        try:
            data = form.content(limits.FILE_BYTES)
            report = import_cards(game, data, user_of(request), form.options(), "confirm" not in request.POST)
        except (Invalid, TooLarge) as refusal:
            columns = refusal.facts.get("columns")
            context["problem"] = refusal.detail
        else:
            if not report.dry_run:
                return _finished(request, game, report.summary())
            columns = report.file.columns and columns_json(report.file.columns)
            others = [row for row in report.file.rows if row.outcome != "card"]
            context |= {"report": report, "others": others[:_ROWS_SHOWN], "more": len(others[_ROWS_SHOWN:])}
            context["colours"] = [rarity.colour for rarity in report.rarities if rarity.colour]
        context["columns"] = columns and _choices(columns)
    return _step(request, "cards", _("Import cards"), context)


@game_admin_page
@require_http_methods(["GET", "HEAD", "POST"])
def art(request: HttpRequest, game: Game) -> HttpResponse:
    context: dict[str, Any] = {"most_bytes": MAX_ZIP_BYTES}
    if request.method == "POST":
        try:
            data = UploadForm(request.POST, request.FILES).content(MAX_ZIP_BYTES)
            report = import_art(game, data, user_of(request), "confirm" not in request.POST)
        except (Invalid, TooLarge) as refusal:
            context["problem"] = refusal.detail
        else:
            if not report.dry_run:
                for skipped in report.skipped[:5]:
                    messages.warning(request, f"{skipped.file}: {skipped.reason}")
                return _finished(request, game, report.summary())
            context |= {
                "report": report,
                "matched": report.matched[:_ROWS_SHOWN],
                "skipped": report.skipped[:_ROWS_SHOWN],
            }
    return _step(request, "art", _("Import art"), context)


def _choices(columns: dict[str, Any]) -> dict[str, Any]:
    """Each field with its column and that column's first values, for the mapping."""
    fields = []
    for name in FIELDS:
        position = columns["mapping"].get(name)
        values = [row[position - 1] for row in columns["sample"]] if position else []
        label = _LABELS.get(name, name.capitalize())
        fields.append(
            {"name": name, "label": label, "position": position, "sample": " · ".join(filter(None, values))}
        )
    return columns | {"fields": fields, "encodings": _ENCODINGS}


def _from_script(request: HttpRequest) -> bool:
    return request.headers.get("X-Requested-With") == "fetch"


def _step(request: HttpRequest, page: str, title: object, context: dict[str, Any]) -> HttpResponse:
    if _from_script(request):
        return render(request, f"importing/{page}_preview.html", context)
    return render_admin(request, f"importing/{page}.html", title, context)


def _finished(request: HttpRequest, game: Game, summary: str) -> HttpResponse:
    messages.success(request, summary)
    url = reverse("game-admin", args=[game.slug])
    return JsonResponse({"next": url}) if _from_script(request) else redirect(url)
