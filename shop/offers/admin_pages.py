"""The admin's list of offers, with the welcome gift, and the editor of one."""

from typing import Any

from django.contrib import messages
from django.db.models import Sum
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from collecting.admin.forms import EditorForm, attempt
from collecting.admin.goods import GoodsField
from collecting.admin.goods_parts import GoodsPartForm, arrange_part, edit_part
from collecting.admin.pages import designer_page, render_admin
from collecting.editing.goods_parts import problem_of
from collecting.models import Game
from collecting.models.sales import TERMS
from shop.offers.models import Offer, OfferPurchase


class OfferForm(GoodsPartForm):
    class Meta(GoodsPartForm.Meta):
        model = Offer
        fields = ["name", "slug", "description", "goods", "cost", "currency", "old_cost", *TERMS]


class WelcomeForm(EditorForm):
    class Meta(EditorForm.Meta):
        model = Game
        fields = ["welcome"]

    def __init__(self, request: HttpRequest, game: Game) -> None:
        super().__init__(request, game, game)
        self.fields["welcome"] = GoodsField(game, required=False, label=_("What a new player gets"))


@designer_page
def offers(request: HttpRequest, game: Game) -> HttpResponse:
    form = WelcomeForm(request, game)
    if attempt(request, game, form, form.write):
        messages.success(request, _("Saved the welcome gift."))
        return redirect(request.path)
    sales = OfferPurchase.objects.filter(offer__game=game).values_list("offer").annotate(Sum("quantity"))
    sold: dict[Any, int] = dict(sales)
    rows = [(offer, problem_of(offer), sold.get(offer.pk, 0)) for offer in game.offers.all()]
    return render_admin(
        request, "offers/list.html", _("Offers"), {"form": form, "rows": rows, "now": timezone.now()}
    )


@designer_page
def editor(request: HttpRequest, game: Game, slug: str | None = None) -> HttpResponse:
    return edit_part(request, game, OfferForm, slug, "offers", _("New offer"))


@designer_page
@require_POST
def arrange(request: HttpRequest, game: Game, slug: str) -> HttpResponse:
    return arrange_part(request, game, Offer, slug, "offers")
