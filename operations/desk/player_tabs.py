"""The tabs of the desk's page for one player. To add one, write its function and list it in `TABS`.

Each function returns the context of templates/desk/tabs/NAME.html.
"""

from collections.abc import Callable
from typing import Any

from django.db.models import Count, Min
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from collecting.admin.paging import page_of
from collecting.display import game_cards
from collecting.journal.history import changes_in, entries_with_card
from collecting.models import Wallet
from collecting.models.journal import KINDS, REWARD
from matches.history import record_of, rewards_of, with_others
from shop.models import GRANT
from shop.trading.listing import trades_of

PER_PAGE = 30
Context = dict[str, Any]


def journal(request: HttpRequest, wallet: Wallet) -> Context:
    card = game_cards(wallet.game).by_code.get(request.GET["card"]) if "card" in request.GET else None
    entries = entries_with_card(wallet, card.id) if card else wallet.journal.order_by("-id")
    if kind := request.GET.get("kind"):
        entries = entries.filter(kind=kind)
    page = page_of(request, entries.prefetch_related("by"), PER_PAGE)
    undone = set()
    for gift in (GRANT, REWARD):  # each is also the name of a removal's link
        sources = [entry.source_id for entry in page if entry.kind == gift]
        undone |= {
            (gift, pk)
            for pk in wallet.removals.filter(**{f"{gift}__in": sources}).values_list(gift, flat=True)
        }
    rows = [
        (entry, changes, (entry.kind, entry.source_id) in undone)
        for entry, changes in zip(page, changes_in(wallet.game, list(page)), strict=True)
    ]
    used = wallet.journal.order_by("kind").values_list("kind", flat=True).distinct()
    kinds = [(code, KINDS[code].label if code in KINDS else code) for code in used]
    return {"page": page, "rows": rows, "kinds": kinds, "card": card}


def collection(request: HttpRequest, wallet: Wallet) -> Context:
    holdings = wallet.holdings.filter(copies__gt=0, card__name__icontains=request.GET.get("q", "").strip())
    holdings = holdings.select_related("card__rarity").order_by("-card__rarity__position", "card__name", "pk")
    return {"page": page_of(request, holdings, 2 * PER_PAGE)}


def sealed(request: HttpRequest, wallet: Wallet) -> Context:
    products = wallet.sealed.filter(opened_at=None).values("pack_type", "box", "pack_type__name", "box__name")
    return {"products": products.annotate(count=Count("pk"), since=Min("created_at")).order_by("since")}


def openings(request: HttpRequest, wallet: Wallet) -> Context:
    page = page_of(request, wallet.openings.defer("state").order_by("-id"), PER_PAGE)
    faces = game_cards(wallet.game).by_code
    rows = [(opening, [faces[card["code"]].name for card in opening.cards]) for opening in page]
    return {"page": page, "rows": rows}


def matches(request: HttpRequest, wallet: Wallet) -> Context:
    page = page_of(request, rewards_of(wallet).select_related("reversal"), PER_PAGE)
    return {"page": page, "rows": with_others(page), "record": record_of(wallet)}


def trades(request: HttpRequest, wallet: Wallet) -> Context:
    return {"page": page_of(request, trades_of(wallet), PER_PAGE)}


TABS: dict[str, tuple[Any, Callable[[HttpRequest, Wallet], Context]]] = {
    "journal": (_("Journal"), journal),
    "collection": (_("Collection"), collection),
    "sealed": (_("Sealed"), sealed),
    "openings": (_("Openings"), openings),
    "matches": (_("Matches"), matches),
    "trades": (_("Trades"), trades),
}


def tabs_for(wallet: Wallet) -> dict[str, Any]:
    """Return the label of each tab by name. Only a player who has had a trade has that tab."""
    return {name: tab[0] for name, tab in TABS.items() if name != "trades" or trades_of(wallet).exists()}
