"""The Collecting page: currency, rewards, rarities, pack types and boxes, saved together."""

from dataclasses import replace
from typing import Any

from django import forms
from django.contrib import messages
from django.db.models import Count, Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext_lazy as _

from collecting.admin.fields import PercentField
from collecting.admin.forms import EditorForm, attempt, render_preview, wants_preview
from collecting.admin.pages import designer_page, render_admin
from collecting.display import CardFace, face_of, game_cards, look_of
from collecting.editing import Edit, checks
from collecting.models import Box, Card, Game, PackType, Rarity
from guards.refusals import Invalid

REWARDS = ["win_vs_ai", "win_vs_players", "lose_vs_ai", "lose_vs_players"]
LOOKS = ["colour", "applies_to", "sheen", "finish", "fill_transparent", "reveal"]


class CurrencyForm(EditorForm):
    class Meta(EditorForm.Meta):
        model = Game
        fields = ["currency", "currency_icon", "starting_balance", *REWARDS, "daily_reward_cap"]
        labels = {"currency": _("Currency name"), "currency_icon": _("Icon")}


class RarityRow(EditorForm):
    percent = PercentField(label=_("Percentage"), required=False)
    deleted = forms.BooleanField(required=False, widget=forms.HiddenInput)
    move_to = forms.CharField(required=False, widget=forms.HiddenInput)

    class Meta(EditorForm.Meta):
        model = Rarity
        fields = ["name", "percent", *LOOKS, "max_copies", "refund", "craft_cost"]
        help_texts = {
            "applies_to": _("Whether the colour paints the border or the whole card."),
            "sheen": _("Makes the frame shine like metal."),
            "finish": _("A layer over the card that catches the light as it tilts."),
            "fill_transparent": _("Shows the frame's colour through the transparent parts of the art."),
            "reveal": _("Special glows before it turns. Epic also builds up and strikes. Both come last."),
        }


class PackRow(EditorForm):
    class Meta(EditorForm.Meta):
        model = PackType
        fields = ["name", "colour", "cost"]


class BoxRow(EditorForm):
    class Meta(EditorForm.Meta):
        model = Box
        fields = ["name", "cost"]


class CollectingPage:
    """Each row posts its key, in the order shown: a stored row's id, or anything else for a new rarity."""

    def __init__(self, request: HttpRequest, game: Game) -> None:
        self.request, self.game = request, game
        self.currency = CurrencyForm(request, game, game)
        counted = game.rarities.annotate(card_count=Count("cards", filter=Q(cards__retired=False)))
        self.rarities = self._rows("rarity", RarityRow, counted.order_by("position", "id"))
        self.packs = self._rows("pack", PackRow, game.pack_types.all())
        self.boxes = self._rows("box", BoxRow, game.boxes.select_related("pack"))

    def _rows(self, kind: str, form: type[EditorForm], rows: Any) -> dict[str, EditorForm]:
        stored = {str(row.pk): row for row in rows}
        keys = self.request.POST.getlist(kind) if self.request.method == "POST" else list(stored)
        checks.require_at_most(rows.model, len(keys) // 2)  # deleted rows are posted too
        return {
            key: form(self.request, self.game, stored.get(key) or Rarity(), prefix=f"{kind}-{key}")
            for key in keys
            if key in stored or kind == "rarity"
        }

    def rows_are_valid(self) -> bool:
        rows = [*self.rarities.values(), *self.packs.values(), *self.boxes.values()]
        return all(row.is_valid() or row.cleaned_data.get("deleted") for row in rows)

    def write(self, edit: Edit) -> None:
        if not self.rows_are_valid():
            raise Invalid(_("Correct the fields that are marked."))
        self.currency.write(edit)
        # Before the rarities, whose renaming rewrites the packs.
        for rows, stored in ((self.packs, self.game.pack_types), (self.boxes, self.game.boxes)):
            for row in rows.values():
                if row.has_changed():
                    row.write(edit)
            listed = [row.instance for row in rows.values()]
            edit.reorder([*listed, *stored.exclude(pk__in=[each.pk for each in listed])])
        self._write_rarities(edit)

    def _write_rarities(self, edit: Edit) -> None:
        kept = {
            key: row.instance for key, row in self.rarities.items() if not row.cleaned_data.get("deleted")
        }
        added_meanwhile = self.game.rarities.exclude(
            pk__in=[r.stored.pk for r in self.rarities.values() if r.stored]
        )
        edit.save_rarities([*kept.values(), *added_meanwhile])
        for key, row in self.rarities.items():
            if key not in kept and row.stored:
                edit.delete_rarity(row.stored, kept.get(row.cleaned_data.get("move_to", "")))


@designer_page
def collecting(request: HttpRequest, game: Game) -> HttpResponse:
    if wants_preview(request):
        return _preview(request, game)
    page = CollectingPage(request, game)
    if attempt(request, game, page.currency, page.write):
        messages.success(request, _("Saved."))
        return redirect("game-admin:collecting", game.slug)
    context = {
        "form": page.currency,
        "rarities": page.rarities.items(),
        "packs": page.packs.items(),
        "boxes": page.boxes.items(),
        "blank_rarity": RarityRow(HttpRequest(), game, Rarity(), prefix="rarity-__key__"),
    }
    return render_admin(request, "admin/editors/collecting.html", _("Collecting"), context)


def _preview(request: HttpRequest, game: Game) -> HttpResponse:
    """One of the rarity's cards, as it would look."""
    key, keys = request.POST.get("shown", ""), request.POST.getlist("rarity")
    stored = next((rarity for rarity in game.rarities.all() if str(rarity.pk) == key), Rarity())
    row = RarityRow(request, game, stored, prefix=f"rarity-{key}")
    row.is_valid()  # which copies the valid fields
    look = replace(look_of(row.instance, game), rank=keys.index(key) if key in keys else 0)
    return render_preview(request, "card", {"face": replace(_example(game, stored), rarity=look)})


def _example(game: Game, rarity: Rarity) -> CardFace:
    cards = game_cards(game).cards
    stand_in = (
        cards[0] if cards else face_of(Card(code="example", name=str(_("Your card"))), look_of(rarity, game))
    )
    return next((face for face in cards if face.rarity.name == rarity.name), stand_in)
