from collections import Counter
from typing import NamedTuple, cast

from django import forms
from django.conf import settings
from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from collecting.access import game_page, may_create_games, private_games_of, public_games
from collecting.display import CardFace, RarityLook, some_cards
from collecting.editing.games import create_game, require_may_create_games
from collecting.members import roles
from collecting.models import Game, Wallet
from collecting.models.games import Role
from collecting.models.visibility import by_revision
from collecting.sets.releasing import catch_up
from guards.refusals import Invalid

GAMES_PER_PAGE = 24
FANNED, HIGHLIGHTED = 3, 12
# A game made by REST or from a file has these rules off unless it says otherwise.
PLAYED_RULES = {"duel_min_cards": 1, "duel_min_turns": 2, "duel_daily_pair_limit": 3}


class GameForm(forms.ModelForm[Game]):
    class Meta:
        model = Game
        fields = ["name", "description", "currency"]
        widgets = {"description": forms.Textarea({"rows": 3})}
        help_texts = {"currency": _("What players earn in matches and spend on packs.")}


def home(request: HttpRequest) -> HttpResponse:
    published = public_games().order_by("id")
    page = Paginator(published, GAMES_PER_PAGE).get_page(request.GET.get("page"))
    own = roles.own_games(request.user, *Role) | private_games_of(request.user)
    own_games = list(own.order_by("-id")[:GAMES_PER_PAGE])
    featured = catch_up(page[0]) if page else None
    fan = _showcase(featured).fan if featured else []
    context = {
        "page": page,
        "own_games": own_games,
        "featured": featured,
        "fan": fan,
        "colours": [game.colour for game in [*page, *own_games]] + [face.rarity.colour for face in fan],
        "offers_creation": settings.OPEN_GAME_CREATION or may_create_games(request.user),
    }
    return render(request, "collecting/pages/home.html", context)


@game_page
def about(request: HttpRequest, game: Game, wallet: Wallet | None) -> HttpResponse:
    is_creator = game.allows(request.user, Role.DESIGNER)
    context = {"game": game, "wallet": wallet, "is_creator": is_creator, **_showcase(game)._asdict()}
    return render(request, "collecting/pages/game.html", context)


@login_required
def create(request: HttpRequest) -> HttpResponse:
    owner = cast(User, request.user)
    require_may_create_games(owner)
    form = GameForm(
        request.POST if request.method == "POST" else None, instance=Game(owner=owner, **PLAYED_RULES)
    )
    if form.is_valid():
        try:
            return redirect("game-admin", create_game(form.instance).slug)
        except Invalid as refusal:
            form.add_error(None, refusal.detail)
    return render(request, "collecting/pages/create.html", {"form": form})


class Showcase(NamedTuple):
    """What a game's front page shows of its cards."""

    fan: list[CardFace]
    highlights: list[CardFace]
    card_count: int
    rarities: list[tuple[RarityLook, int]]


@by_revision
def _showcase(game: Game) -> Showcase:
    rows = list(game.cards.filter(kind="card").values_list("code", "rarity__name", "rarity__position"))
    codes = [code for code, _name, _rank in sorted(rows, key=lambda row: -row[2])]
    fan, highlights = codes[:FANNED], codes[:: max(1, len(codes) // HIGHLIGHTED)][:HIGHLIGHTED]
    shown, counts = some_cards(game, {*fan, *highlights}), Counter(name for _code, name, _rank in rows)
    return Showcase(
        [shown.by_code[code] for code in fan],
        [shown.by_code[code] for code in highlights],
        len(codes),
        [(rarity, counts[rarity.name]) for rarity in shown.rarities],
    )
