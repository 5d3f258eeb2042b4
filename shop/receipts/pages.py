"""The Verify page: for one of the player's own openings, or for a receipt from anywhere."""

from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_safe

from boosters.receipts import NotAReceipt, read_receipt, verify
from collecting.access import player_page
from collecting.display import game_cards
from collecting.models import Game, Wallet
from collecting.odds.published import periods
from guards import limits
from shop.receipts.issuing import receipt_of
from shop.receipts.keys import published_keys, signed_by


class ReceiptForm(forms.Form):
    file = forms.FileField(
        label=_("Receipt file"), required=False, widget=forms.FileInput({"accept": ".json"})
    )
    text = forms.CharField(
        label=_("Or paste the receipt"),
        required=False,
        widget=forms.Textarea({"rows": 4, "spellcheck": "false"}),
    )
    commitment = forms.CharField(
        label=_("Commitment (optional)"),
        required=False,
        help_text=_("If you noted it while the pack was sealed, it is compared too."),
    )

    def clean(self) -> dict[str, Any]:
        given = self.cleaned_data
        file = given.get("file")
        if file and file.size > limits.MAX_FORM_BYTES:
            message = _(
                "This page takes receipts of up to %d MB; the verify_opening command takes larger ones."
            )
            raise forms.ValidationError(message % (limits.MAX_FORM_BYTES // limits.MEGABYTE))
        if not (text := file.read() if file else given.get("text")):
            raise forms.ValidationError(_("Choose a receipt file, or paste one."))
        try:
            receipt = read_receipt(text)
            verdict = verify(receipt, given.get("commitment", ""))
        except NotAReceipt as error:
            raise forms.ValidationError(str(error)) from error
        return {"receipt": receipt, "verdict": verdict, "signed_by": signed_by(verdict)}


@require_safe
def keys_document(request: HttpRequest) -> HttpResponse:
    """Publish the site's signing keys, to any origin."""
    return JsonResponse(published_keys(), headers={"Access-Control-Allow-Origin": "*"})


def verify_page(request: HttpRequest) -> HttpResponse:
    form = ReceiptForm(request.POST, request.FILES) if request.method == "POST" else ReceiptForm()
    context = {"form": form, **(form.cleaned_data if form.is_valid() else {})}
    return render(request, "receipts/verify.html", context, status=400 if form.errors else 200)


@player_page
def opening_page(request: HttpRequest, game: Game, wallet: Wallet, pk: int) -> HttpResponse:
    opening = get_object_or_404(wallet.openings.select_related("sealed", "pack_type"), pk=pk)
    receipt = receipt_of(game, opening)
    verdict = verify(receipt)
    faces = game_cards(game).by_code
    context = {"game": game, "wallet": wallet, "opening": opening, "receipt": receipt, "verdict": verdict}
    versions = (each for each in periods(opening.pack_type) if each.since <= opening.opened_at)
    context |= {
        "signed_by": signed_by(verdict),
        "faces": [faces[card["code"]] for card in opening.cards],
        "period": next((each for each in versions if each.fingerprint == verdict.odds_digest), None),
    }
    return render(request, "receipts/opening.html", context)
