"""Grants and purchases in the admin."""

import secrets
from typing import Any

from django import forms
from django.contrib import admin, messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import path
from django.utils.translation import gettext_lazy as _

from accounts.players import find_player
from collecting.admin.forms import show_refusal
from collecting.admin.goods import GoodsField
from collecting.admin.lists import GameScopedAdmin
from collecting.admin.pages import render_admin, support_page, user_of
from collecting.admin.paging import page_of
from collecting.journal.currencies import currency_named
from collecting.members.changes import goods_in_words
from collecting.models import Game
from guards.idempotency import Answer, once
from guards.refusals import Invalid, Refusal
from shop.granting import grant
from shop.models import Grant, Purchase

GRANTS_PER_PAGE = 30


class GrantForm(forms.Form):
    player = forms.CharField(label=_("Player"), max_length=150, help_text=_("Their account's name."))
    reason = forms.CharField(label=_("Reason"), max_length=500, help_text=_("The player sees this."))

    def __init__(self, game: Game, data: Any, **options: Any) -> None:
        super().__init__(data, **options)
        self.fields["goods"] = GoodsField(game, label=_("Give"))

    def clean_card(self) -> str:
        """Return the card's code, for a released subclass that has such a field."""
        return str(self.cleaned_data["card"])

    def what(self) -> dict[str, Any]:
        """Return what to give, as arguments of `grant`."""
        return {"goods": self.cleaned_data["goods"]}


@support_page
def give(request: HttpRequest, game: Game) -> HttpResponse:
    posted = request.POST if request.method == "POST" else None
    form = GrantForm(game, posted, initial={"player": request.GET.get("player")})
    if form.is_valid():
        try:
            _grant_once(request, game, form)
        except Invalid as refusal:
            show_refusal(form, refusal)
        except Refusal as refusal:
            form.add_error(None, refusal.detail)
        else:
            messages.success(request, _("Granted to %s.") % form.cleaned_data["player"])
            return redirect(request.path)
    # The desk's mass grants have a page of their own, and would bury these.
    given = Grant.objects.filter(wallet__game=game, share=None).select_related(
        "wallet__user", "pack_type", "box", "card", "by", "reversal"
    )
    page = page_of(request, given.order_by("-id"), GRANTS_PER_PAGE)
    context = {"form": form, "page": page, "key": secrets.token_hex(16)}
    return render_admin(request, "admin/editors/grants.html", _("Grants"), context)


def _grant_once(request: HttpRequest, game: Game, form: GrantForm) -> None:
    """Make the form's grant, once however often the form is sent."""
    by, player = user_of(request), find_player(form.cleaned_data["player"], game=game)

    def act() -> Answer:
        grant(game, player, by=by, reason=form.cleaned_data["reason"], **form.what())
        return Answer(201, {})

    answer = once(f"user:{by.pk}", request.POST.get("key", ""), [game.pk, form.cleaned_data], act)
    if answer.status >= 400 and isinstance(answer.body, dict):
        raise Refusal(answer.body["detail"])


class PlayersRowsAdmin(GameScopedAdmin):
    game_path = "wallet__game"
    search_fields = ("wallet__user__username", "wallet__user__display_name")
    ordering = ("-id",)

    @admin.display(description=_("player"))
    def player(self, row: Grant | Purchase) -> str:
        return row.wallet.user.shown_name

    @admin.display(description=_("game"))
    def game(self, row: Grant | Purchase) -> str:
        return row.wallet.game.name


@admin.register(Grant)
class GrantAdmin(PlayersRowsAdmin):
    list_display = ("created_at", "game", "player", "given", "reason")
    list_select_related = ("wallet__user", "wallet__game", "pack_type", "box", "card")

    @admin.display(description=_("given"))
    def given(self, row: Grant) -> str:
        return goods_in_words(row.wallet.game, row.as_goods)

    def get_urls(self) -> list[Any]:
        return [path("<slug:game>/", give, name="shop_grant_give"), *super().get_urls()]


@admin.register(Purchase)
class PurchaseAdmin(PlayersRowsAdmin):
    list_display = ("created_at", "game", "player", "pack_type", "box", "quantity", "price_of_one", "total")
    list_select_related = ("wallet__user", "wallet__game", "pack_type", "box")

    @admin.display(description=_("price of one"), ordering="cost")
    def price_of_one(self, row: Purchase) -> int:
        return row.cost

    @admin.display(description=_("cost"))
    def total(self, row: Purchase) -> str:
        return f"{row.cost * row.quantity:,} {currency_named(row.wallet.game, row.currency).name}"
