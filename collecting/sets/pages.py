"""The public page of spoiled cards."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from collecting.access import game_page
from collecting.models import Game, Wallet
from collecting.sets.listing import spoilers


@game_page
def coming_soon(request: HttpRequest, game: Game, wallet: Wallet | None) -> HttpResponse:
    return render(request, "sets/coming_soon.html", {"game": game, "wallet": wallet, "sets": spoilers(game)})
