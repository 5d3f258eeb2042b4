"""The pages on which a player types a code, sees its gift and claims it."""

from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from collecting.access import game_page
from collecting.display import game_cards
from collecting.models import Game, Wallet
from guards.rates import client_address
from guards.refusals import NotFound, Refusal
from shop.giftcodes.models import GiftCode
from shop.giftcodes.redeeming import find_code, redeem, require_redeemable

SHOWN = 3  # of a gift's packs, and of its cards


@game_page
def type_code(request: HttpRequest, game: Game, wallet: Wallet | None) -> HttpResponse:
    typed, refusal = request.GET.get("code", "").strip(), None
    if typed:
        try:
            return redirect(find_code(game, typed, wallet, client_address(request)))
        except NotFound as error:
            refusal = error
    return render(
        request, "giftcodes/type.html", {"game": game, "wallet": wallet, "typed": typed, "refusal": refusal}
    )


@never_cache
@game_page
def gift(request: HttpRequest, game: Game, wallet: Wallet | None, code: str) -> HttpResponse:
    """Show a code's gift, and on a POST give it. A visitor comes back here after signing up."""
    found, refusal = find_code(game, code, wallet, client_address(request)), None
    try:
        if request.method == "POST":
            return _claim(request, wallet, found) if wallet else redirect_to_login(request.path)
        require_redeemable(found, wallet)
    except Refusal as error:
        refusal = error
    goods, faces = found.batch.goods, game_cards(game).by_code
    context = {
        "game": game,
        "wallet": wallet,
        "batch": found.batch,
        "refusal": refusal,
        "packs": game.pack_types.filter(slug__in=goods.get("packs", ()))[:SHOWN],
        "boxes": game.boxes.filter(slug__in=goods.get("boxes", ())).select_related("pack")[:1],
        "faces": [faces[each] for each in goods.get("cards", ()) if each in faces][:SHOWN],
    }
    return render(request, "giftcodes/gift.html", context)


def _claim(request: HttpRequest, wallet: Wallet, code: GiftCode) -> HttpResponse:
    sealed = redeem(wallet, code).given.sealed
    messages.success(
        request, _("The gift is yours. Its packs are ready to open.") if sealed else _("The gift is yours.")
    )
    return redirect("packs" if sealed else "wallet", wallet.game.slug)
