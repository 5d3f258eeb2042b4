"""The two forms of the Packs page. Each answers a browser with a redirect, and a script with JSON."""

from collections.abc import Callable
from typing import Any, cast

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import require_POST

from collecting.access import player_page
from collecting.models import Game, Wallet
from guards import limits
from guards.idempotency import Answer, once
from guards.refusals import Invalid, Refusal
from shop.models import Opening
from shop.offers.selling import place_order
from shop.pages.shelf import in_pile, open_from_pile
from shop.pages.views import draw_reveal

Done = dict[str, Any]  # "url" is where to go next, and "message" what to say there


class BuyForm(forms.Form):
    key = forms.CharField(max_length=64)
    pack = forms.SlugField(required=False, empty_value=None)
    box = forms.SlugField(required=False, empty_value=None)
    offer = forms.SlugField(required=False, empty_value=None)
    quantity = forms.IntegerField()
    expected_cost = forms.IntegerField()


class OpenForm(forms.Form):
    key = forms.CharField(max_length=64)
    open = forms.RegexField(r"\A(pack|box):[-\w]*:[1-9][0-9]{0,8}\Z")  # kind, slug, count
    client_seed = forms.CharField(required=False)
    # The first opening of an earlier batch, so that one summary covers them all.
    since = forms.IntegerField(required=False, min_value=1, max_value=limits.MAX_ID)


@require_POST
@player_page
def buy_packs(request: HttpRequest, game: Game, wallet: Wallet) -> HttpResponse:
    def act(order: dict[str, Any]) -> Done:
        sealed = place_order(game, wallet.user, **order).sealed
        if order["offer"]:
            return {
                "url": _shelf_url(game),
                "message": _("“%s” is yours.") % game.offers.get(slug=order["offer"]).name,
            }
        bought = {"count": len(sealed), "name": sealed[0].product.name}
        return {"url": _shelf_url(game), "message": _("Bought %(count)d × %(name)s.") % bought}

    return _submit(request, wallet, BuyForm(request.POST), act)


@gzip_page
@require_POST
@player_page
def open_packs(request: HttpRequest, game: Game, wallet: Wallet) -> HttpResponse:
    """Open from a pile. A script that asks `with_reveal` for one pack gets its cards in the same answer."""
    dealt: list[Opening] = []

    def act(asked: dict[str, Any]) -> Done:
        kind, slug, count = asked["open"].split(":")
        _wallet, openings, unboxed = open_from_pile(wallet, kind, slug, int(count), asked["client_seed"])
        if unboxed:
            message = ngettext("Unboxed %d pack.", "Unboxed %d packs.", len(unboxed)) % len(unboxed)
            return {"url": _shelf_url(game), "message": message}
        dealt.extend(openings)
        since, left = asked["since"] or openings[0].pk, in_pile(wallet, kind, slug).count()
        return {
            "url": reverse("packs-opened", args=[game.slug, since, openings[-1].pk]),
            "message": ngettext("%d more is still sealed.", "%d more are still sealed.", left) % left
            if left
            else "",
            "opened": len(openings),
            "left": left,
            "since": since,
        }

    def extras() -> Done:
        wanted = request.POST.get("with_reveal") == "true" and len(dealt) == 1
        return {"reveal": draw_reveal(game, wallet, dealt[0])} if wanted else {}

    return _submit(request, wallet, OpenForm(request.POST), act, extras)


def _shelf_url(game: Game) -> str:
    return reverse("packs", args=[game.slug])


def _submit(
    request: HttpRequest,
    wallet: Wallet,
    form: forms.Form,
    act: Callable[[dict[str, Any]], Done],
    extras: Callable[[], Done] = dict,
) -> HttpResponse:
    """Act once and answer. A script also gets `extras`, which are made after the commit and not stored."""
    from_script = "json" in request.headers.get("Accept", "")
    try:
        done = _act_once(wallet, form, act, request.POST.get("form_key", ""))
    except Refusal as refusal:
        if from_script:
            raise
        messages.error(request, refusal.detail)
        return redirect(_shelf_url(wallet.game))
    if from_script:
        return JsonResponse(done | extras())
    if done["message"]:
        messages.success(request, done["message"])
    return redirect(done["url"])


def _act_once(wallet: Wallet, form: forms.Form, act: Callable[[dict[str, Any]], Done], visit: str) -> Done:
    """Check the form and act on it, once for each page's key, in the transaction that stores the answer.

    `visit` changes when the player comes back to a page that the browser kept, to buy again.
    """
    if not form.is_valid():
        raise Invalid.of_fields({name: list(map(str, errors)) for name, errors in form.errors.items()})
    asked = dict(form.cleaned_data)
    key = asked.pop("key")
    answer = once(f"page {wallet.pk} {asked!a}{visit}", key, asked, lambda: Answer(200, act(asked)))
    done = cast(Done, answer.body)
    if answer.status != 200:
        refusal = Refusal(done["detail"])
        refusal.status, refusal.code = answer.status, done["code"]
        raise refusal
    return done
