from dataclasses import replace
from typing import Any
from uuid import UUID

from django.contrib.auth.views import redirect_to_login
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from collecting.access import game_page
from collecting.models import Game, Wallet
from collecting.suspensions import refuse_suspended
from guards.refusals import Invalid, Refusal
from tabletop import hosting, layout, limits, seating, snapshots
from tabletop.models import Table
from tabletop.seating import Visitor

PER_PAGE = 30
shows_and_takes_a_form = require_http_methods(["GET", "HEAD", "POST"])


@require_safe
def lobby(request: HttpRequest) -> HttpResponse:
    return render(request, "tabletop/lobby.html", _lists(request))


def _lists(request: HttpRequest, **only: Game) -> dict[str, Any]:
    guest_key = Visitor.in_browser(request).guest_key
    own = hosting.tables_of(request.user, guest_key).filter(**only)
    game = only.get("game")
    listed = (
        hosting.lobby_of(game, request.user, guest_key) if game else hosting.lobby(request.user, guest_key)
    )
    others = listed.exclude(pk__in=own.values("pk"))
    page = Paginator(others, PER_PAGE).get_page(request.GET.get("page"))
    return {"own": own, "page": page, "max_players": limits.MAX_PLAYERS}


@shows_and_takes_a_form
@game_page
def game_tables(request: HttpRequest, game: Game, wallet: Wallet | None) -> HttpResponse:
    refusal = None
    if request.method == "POST":
        if not request.user.is_authenticated:
            return redirect_to_login(request.path)
        try:
            name, listed = request.POST.get("name", ""), "listed" in request.POST
            return redirect(hosting.open_table(game, request.user, name, listed))
        except (Invalid, limits.TooManyTables) as error:
            refusal = error
    context = {
        "game": game,
        "wallet": wallet,
        "packs": game.pack_types.all()[:3],
        **_lists(request, game=game),
    }
    return _answer(request, "tabletop/tables.html", context, refusal)


@never_cache
@shows_and_takes_a_form
def table(request: HttpRequest, game: str, table: UUID) -> HttpResponse:
    visitor = Visitor.in_browser(request)
    found, seat = seating.find_table(game, table, visitor)
    if request.method == "POST":
        refuse_suspended(found.game, request.user)
    if seat and (visitor.invite or request.method == "POST"):
        return redirect(found)  # keeps the invite out of the address bar, and so out of screenshots
    packs, boxes = snapshots.shelf_of(found.game)
    context = {
        "game": found.game,
        "sees_game": found.game.is_visible_to(request.user),
        "table": found,
        "packs": packs,
    }
    if seat is None:
        return _sit_down(request, found, visitor, context)
    context |= {"seat": seat, "boxes": boxes, "width": layout.WIDTH, "depth": layout.DEPTH}
    return render(request, "tabletop/table.html", context)


def _sit_down(request: HttpRequest, table: Table, visitor: Visitor, context: dict[str, Any]) -> HttpResponse:
    refusal = None
    if request.method == "POST":
        if request.user.is_anonymous:
            visitor = replace(visitor, guest_key=visitor.guest_key or seating.new_guest_key())
        try:
            seating.sit_down(table, visitor, request.POST.get("name", ""))
        except (Invalid, limits.TableFull) as error:
            refusal = error
        else:
            request.session[seating.GUEST_KEY] = visitor.guest_key
            return redirect(table)
    return _answer(
        request, "tabletop/sit_down.html", {**context, "seats": snapshots.seats_of(table)}, refusal
    )


def _answer(
    request: HttpRequest, template: str, context: dict[str, Any], refusal: Refusal | None
) -> HttpResponse:
    return render(
        request, template, {**context, "refusal": refusal}, status=refusal.status if refusal else 200
    )
