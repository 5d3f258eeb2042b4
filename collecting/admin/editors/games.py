"""A game as a whole: its overview, settings, publishing, game file and end."""

from collections import Counter
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST

from boosters.exact import as_decimal
from collecting.admin.forms import EditorForm, saved
from collecting.admin.navigation import game_url
from collecting.admin.pages import designer_page, game_admin_page, render_admin, user_of
from collecting.display import game_cards
from collecting.editing import editing
from collecting.editing.games import delete_game
from collecting.gamefile.exporting import export_game
from collecting.gamefile.pages import GameFileForm, upload
from collecting.gamefile.syntax import as_yaml
from collecting.members.roles import players_of
from collecting.models import Game

__all__ = ["GameFileForm", "SettingsForm", "delete", "download", "overview", "publish", "settings", "upload"]

SHOWN = 6
FOUND_AT = {
    "public": _("Published. Players find it on the front page, and at %(address)s"),
    "link": _("Published, and listed nowhere. Send players this address: %(address)s"),
    "invite": _("Published at %(address)s, for those whom you let in under Invitations."),
}


class SettingsForm(EditorForm):
    class Meta(EditorForm.Meta):
        model = Game
        fields = [
            *("name", "slug", "description", "colour", "cover", "time_zone", "access"),
            *("duel", "max_copies", "inventory_slots", "deck_size", "deck_max_copies"),
            *("deck_max_size", "sideboard_size", "community"),
        ]
        help_texts = {"slug": _("The game's name in addresses. Changing it breaks old links.")}

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self.fields["access"].required = False  # a form that leaves it out leaves it as it is


@designer_page
def overview(request: HttpRequest, game: Game) -> HttpResponse:
    shown = game_cards(game)
    counts = Counter(face.rarity.name for face in shown.cards)
    percents = dict(game.rarities.values_list("name", "percent"))
    packs = list(game.pack_types.all())
    context = {
        "card_count": len(shown.cards),
        "cards": sorted(shown.cards, key=lambda face: -face.rarity.rank)[:SHOWN],
        "rarities": [(r, f"{as_decimal(percents.get(r.name, 0)):f}", counts[r.name]) for r in shown.rarities],
        "best_win": max(game.win_vs_ai, game.win_vs_players),
        "packs": packs[:SHOWN],
        "on_sale": sum(pack.on_sale for pack in packs),
        "broken": [pack for pack in packs if pack.problem] if shown.cards else [],
        "players": players_of(game).count(),
        "changes": game.changes_seen_by(request.user).select_related("by").order_by("-id")[:SHOWN],
        "import_url": game_url("importing:upload", game),
        "check_url": game_url("balancing:check", game),
        "forecast_url": game_url("balancing:forecast", game),
    }
    return render_admin(request, "admin/editors/overview.html", game.name, context)


@designer_page
def settings(request: HttpRequest, game: Game) -> HttpResponse:
    form = SettingsForm(request, game, game)
    if saved(request, form):
        return redirect("game-admin:settings", form.instance.slug)
    context = {"form": form, "check_url": game_url("balancing:check", game)}
    return render_admin(request, "admin/editors/settings.html", _("Settings"), context)


@designer_page
@require_POST
def publish(request: HttpRequest, game: Game) -> HttpResponse:
    with editing(game, user_of(request)) as edit:
        game.refresh_from_db()
        game.published = request.POST.get("published") == "1"
        edit.save(game)
    if game.published:
        address = request.build_absolute_uri(game_url("game", game))
        messages.success(request, FOUND_AT[game.access] % {"address": address})
    else:
        messages.success(request, _("Unpublished. Players keep their cards and coins for when it returns."))
    return redirect("game-admin", game.slug)


@game_admin_page
def delete(request: HttpRequest, game: Game) -> HttpResponse:
    if request.POST.get("slug", "").strip() == game.slug:
        delete_game(game, user_of(request))
        messages.success(request, _("Deleted “%s”.") % game.name)
        return redirect("admin:index")
    context = {"players": players_of(game).count()}
    return render_admin(request, "admin/editors/delete_game.html", _("Delete this game?"), context)


@designer_page
def download(request: HttpRequest, game: Game) -> HttpResponse:
    headers = {"Content-Disposition": f'attachment; filename="{game.slug}.yaml"'}
    return HttpResponse(as_yaml(export_game(game)), "application/yaml", headers=headers)
