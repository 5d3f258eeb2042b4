"""The admin's pages for gift codes: making them, their CSV file and their sheet of QR cards."""

import csv
from datetime import datetime, time
from typing import Any

import segno
from django import forms
from django.contrib import messages
from django.db.models import F, Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext_lazy as _

from collecting.admin.forms import show_refusal
from collecting.admin.goods import GoodsField
from collecting.admin.pages import render_admin, support_page, user_of
from collecting.admin.paging import page_of
from collecting.binder.spreadsheet import as_text
from collecting.models import Game
from guards.refusals import Invalid
from shop.giftcodes.issuing import MAX_CODES, MAX_USES, batches_of, issue_codes, revoke_codes
from shop.giftcodes.models import GiftBatch, GiftCode
from shop.giftcodes.spelling import key_of

ROWS_PER_PAGE, CARDS_PER_SHEET = 30, 200


class BatchForm(forms.Form):
    name = forms.CharField(label=_("Name"), required=False, max_length=100, help_text=_("Players see it."))
    count = forms.IntegerField(label=_("How many codes"), min_value=1, max_value=MAX_CODES, initial=1)
    uses = forms.IntegerField(
        label=_("Players for each code"),
        required=False,
        min_value=1,
        max_value=MAX_USES,
        initial=1,
        help_text=_("Empty: any number."),
    )
    code = forms.CharField(
        label=_("A code of your own"),
        required=False,
        max_length=40,
        help_text=_("Empty: one that cannot be guessed."),
    )
    expires_at = forms.DateField(
        label=_("Last day"),
        required=False,
        widget=forms.DateInput({"type": "date"}),
        help_text=_("Empty: no end."),
    )
    one_per_player = forms.BooleanField(
        label=_("A player may redeem only one of these codes"), required=False
    )

    def __init__(self, game: Game, data: Any) -> None:
        super().__init__(data)
        self.zone = game.zone
        self.fields["goods"] = GoodsField(game, label=_("The gift"))

    def clean_expires_at(self) -> datetime | None:
        """Return the end of the last day."""
        day = self.cleaned_data["expires_at"]
        return day and datetime.combine(day, time(23, 59, 59), self.zone)


@support_page
def batches(request: HttpRequest, game: Game) -> HttpResponse:
    form = BatchForm(game, request.POST if request.method == "POST" else None)
    if form.is_valid():
        try:
            return redirect(
                "gift-codes:batch", game.slug, issue_codes(game, user_of(request), **form.cleaned_data).pk
            )
        except Invalid as refusal:
            show_refusal(form, refusal)
    page = page_of(request, batches_of(game).order_by("-id"), ROWS_PER_PAGE)
    return render_admin(request, "giftcodes/batches.html", _("Gift codes"), {"form": form, "page": page})


@support_page
def one_batch(request: HttpRequest, game: Game, batch: int) -> HttpResponse:
    """Show a batch's codes, and on a POST revoke one or all."""
    found = get_object_or_404(batches_of(game), pk=batch)
    if request.method == "POST":
        revoke_codes(found, user_of(request), request.POST.get("code", ""))
        messages.success(request, _("Revoked. Players keep what they got."))
        return redirect(request.get_full_path())
    codes = _codes_of(game, found).filter(key__contains=key_of(request.GET.get("q", "")))
    context = {
        "batch": found,
        "page": page_of(request, codes, ROWS_PER_PAGE),
        "site": request.build_absolute_uri("/")[:-1],
    }
    return render_admin(request, "giftcodes/batch.html", found.title, context)


@support_page
def spreadsheet(request: HttpRequest, game: Game, batch: int) -> HttpResponse:
    codes = _codes_of(game, get_object_or_404(game.gift_batches, pk=batch))
    name = f'attachment; filename="{game.slug}-gift-codes-{batch}.csv"'
    response = HttpResponse(content_type="text/csv; charset=utf-8", headers={"Content-Disposition": name})
    writer = csv.writer(response)
    writer.writerow(["code", "link", "uses", "used", "revoked"])
    for code in codes:
        link = request.build_absolute_uri(code.get_absolute_url())
        writer.writerow([as_text(code.code), link, code.uses, code.used, "yes" if code.revoked_at else ""])
    return response


@support_page
def sheet(request: HttpRequest, game: Game, batch: int) -> HttpResponse:
    """Show the codes that still work as cards to print, each with its link as a QR code."""
    found = get_object_or_404(game.gift_batches, pk=batch)
    working = _codes_of(game, found).filter(Q(uses=None) | Q(used__lt=F("uses")), revoked_at=None)
    page = page_of(request, working, CARDS_PER_SHEET)
    links = [(code, request.build_absolute_uri(code.get_absolute_url())) for code in page]
    cards = [
        (code, segno.make_qr(link, error="m", mask=2).svg_data_uri(border=0, omitsize=True))
        for code, link in links
    ]
    return render(
        request, "giftcodes/sheet.html", {"game": game, "batch": found, "page": page, "cards": cards}
    )


def _codes_of(game: Game, batch: GiftBatch) -> QuerySet[GiftCode]:
    return game.gift_codes.filter(batch=batch).order_by(
        "id"
    )  # through the game, which each code's link needs
