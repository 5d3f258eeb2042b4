"""A game as a whole: its overview, settings, publishing, game file and end."""

from collections import Counter

from django import forms
from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST

from boosters.exact import as_decimal
from collecting.admin.forms import EditorForm, saved
from collecting.admin.navigation import game_url
from collecting.admin.pages import creator_page, game_admin_page, render_admin, user_of
from collecting.display import game_cards
from collecting.editing import editing
from collecting.editing.games import delete_game
from collecting.gamefile.exporting import export_game
from collecting.gamefile.importing import Imported, upload_game
from collecting.gamefile.syntax import as_yaml
from collecting.models import Game, Wallet
from guards.refusals import Invalid, Refusal

SHOWN = 6


class SettingsForm(EditorForm):
    class Meta(EditorForm.Meta):
        model = Game
        fields = [
            *("name", "slug", "description", "colour", "cover"),
            *("max_copies", "inventory_slots", "deck_size", "deck_max_copies"),
        ]
        help_texts = {"slug": _("The game's name in addresses. Changing it breaks old links.")}


class GameFileForm(forms.Form):
    file = forms.FileField(label=_("Game file"), help_text=_("YAML or JSON."))
    replace = forms.BooleanField(label=_("If I have a game with the file's slug, update it"), required=False)


@game_admin_page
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
        "players": Wallet.objects.filter(game=game).exclude(user_id=game.owner_id).count(),
        "changes": game.changes.select_related("by").order_by("-id")[:SHOWN],
        "import_url": game_url("importing:upload", game),
        "check_url": game_url("balancing:check", game),
        "forecast_url": game_url("balancing:forecast", game),
    }
    return render_admin(request, "admin/editors/overview.html", game.name, context)


@game_admin_page
def settings(request: HttpRequest, game: Game) -> HttpResponse:
    form = SettingsForm(request, game, game)
    if saved(request, form):
        return redirect("game-admin:settings", form.instance.slug)
    context = {"form": form, "check_url": game_url("balancing:check", game)}
    return render_admin(request, "admin/editors/settings.html", _("Settings"), context)


@game_admin_page
@require_POST
def publish(request: HttpRequest, game: Game) -> HttpResponse:
    with editing(game, user_of(request)) as edit:
        game.refresh_from_db()
        game.published = request.POST.get("published") == "1"
        edit.save(game)
    if game.published:
        address = request.build_absolute_uri(game_url("game", game))
        messages.success(request, _("Published. Players find it on the front page, and at %s") % address)
    else:
        messages.success(request, _("Unpublished. Players keep their cards and coins for when it returns."))
    return redirect("game-admin", game.slug)


@game_admin_page
def delete(request: HttpRequest, game: Game) -> HttpResponse:
    if request.POST.get("slug", "").strip() == game.slug:
        delete_game(game, user_of(request))
        messages.success(request, _("Deleted “%s”.") % game.name)
        return redirect("admin:index")
    context = {"players": Wallet.objects.filter(game=game).exclude(user_id=game.owner_id).count()}
    return render_admin(request, "admin/editors/delete_game.html", _("Delete this game?"), context)


@game_admin_page
def download(request: HttpRequest, game: Game) -> HttpResponse:
    headers = {"Content-Disposition": f'attachment; filename="{game.slug}.yaml"'}
    return HttpResponse(as_yaml(export_game(game)), "application/yaml", headers=headers)


@creator_page
def upload(request: HttpRequest) -> HttpResponse:
    form = GameFileForm(*((request.POST, request.FILES) if request.method == "POST" else ()))
    if form.is_valid():
        try:
            result = _upload(request, form.cleaned_data["file"].read(), form.cleaned_data["replace"])
        except Refusal as refusal:
            form.add_error(None, refusal.detail)
        else:
            messages.success(request, _("Loaded “%s”.") % result.game.name)
            for warning in result.warnings[:10]:
                messages.warning(request, warning)
            return redirect("game-admin", result.game.slug)
    return render_admin(request, "admin/editors/upload.html", _("Upload a game file"), {"form": form})


@transaction.atomic
def _upload(request: HttpRequest, file: bytes, replace: bool) -> Imported:
    result = upload_game(file, user_of(request), False)
    if not (result.created or replace):
        raise Invalid(_("You have a game with the slug “%s”. Tick the box to update it.") % result.game.slug)
    return result
