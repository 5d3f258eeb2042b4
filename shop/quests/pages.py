"""The player's Quests page."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from collecting.access import game_page
from collecting.models import Game, Wallet
from shop.quests.standing import quests_on, standings


@never_cache
@game_page
def quests(request: HttpRequest, game: Game, wallet: Wallet | None) -> HttpResponse:
    now = timezone.now()
    found = sorted(standings(game, wallet, quests_on(game, now), now), key=lambda standing: standing.done)
    titles = {"day": _("Today"), "week": _("This week"), "": _("Milestones")}
    groups = [(title, [each for each in found if each.quest.per == per]) for per, title in titles.items()]
    context = {"game": game, "wallet": wallet, "groups": [group for group in groups if group[1]]}
    return render(request, "quests/quests.html", context)
