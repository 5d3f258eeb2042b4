"""The shelf of pack types and boxes, and their editors."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_POST

from collecting.admin.fields import DocumentField
from collecting.admin.forms import (
    EditorForm,
    edited_part,
    render_editor,
    render_preview,
    saved,
    wants_preview,
)
from collecting.admin.pages import designer_page, render_admin, user_of
from collecting.editing import editing
from collecting.editing.checks import read_composition
from collecting.editing.copying import duplicate_pack
from collecting.editing.deleting import find_part
from collecting.editing.games import standard_pack
from collecting.models import Box, Game, PackType
from collecting.models.sales import TERMS
from guards.refusals import Invalid


class PackForm(EditorForm):
    composition = DocumentField(required=False)

    class Meta(EditorForm.Meta):
        model = PackType
        fields = [
            "name",
            "slug",
            "description",
            "colour",
            "art",
            "drawing",
            "cost",
            "currency",
            "composition",
            *TERMS,
        ]
        help_texts = {
            "slug": gettext_lazy("The pack's name in addresses and in REST."),
            "drawing": gettext_lazy("Drawn when there is no art, such as “owl forest moon”."),
        }

    def clean_composition(self) -> Any:
        """Return the composition as it would be stored, so that an untouched one compares as equal."""
        try:
            return read_composition("", self.cleaned_data["composition"]).stored()
        except Invalid:
            return self.cleaned_data["composition"]  # saving refuses it, by the pack's name


class BoxForm(EditorForm):
    class Meta(EditorForm.Meta):
        model = Box
        fields = ["name", "slug", "pack", "count", "cost", "currency", *TERMS]
        labels = {"pack": gettext_lazy("Pack type"), "count": gettext_lazy("Packs in the box")}

    def __init__(self, request: HttpRequest, game: Game, row: Box) -> None:
        super().__init__(request, game, row)
        pack: Any = self.fields["pack"]
        pack.empty_label, pack.queryset = None, game.pack_types.all()


@designer_page
def shelf(request: HttpRequest, game: Game) -> HttpResponse:
    context = {"packs": game.pack_types.all(), "boxes": game.boxes.select_related("pack")}
    return render_admin(request, "admin/editors/packs.html", _("Packs and boxes"), context)


@designer_page
def pack_editor(request: HttpRequest, game: Game, slug: str | None = None) -> HttpResponse:
    usual = standard_pack()
    pack = (
        edited_part(request, game, "pack", slug)
        if slug
        else PackType(cost=usual.cost, composition=usual.composition)
    )
    form = PackForm(request, game, pack)
    if wants_preview(request):
        form.is_valid()  # which copies the valid fields
        return render_preview(request, "pack", {"pack": form.instance})
    if saved(request, form):
        return redirect("game-admin:pack", game.slug, form.instance.slug)
    return render_editor(
        request, "pack", form, _("New pack type"), {"pack": pack, "odds_url": _odds_url(game, pack)}
    )


def _odds_url(game: Game, pack: PackType) -> str:
    return reverse("odds:pack", args=[game.slug, pack.slug]) if pack.recipe_digest else ""


@designer_page
@require_POST
def duplicate(request: HttpRequest, game: Game, slug: str) -> HttpResponse:
    try:
        with editing(game, user_of(request)) as edit:
            slug_of_copy = duplicate_pack(edit, find_part(game, "pack", slug)).slug
    except Invalid as refusal:
        messages.error(request, refusal.detail)
        return redirect("game-admin:pack", game.slug, slug)
    messages.success(request, _("This is the copy. It is in the shop at the same cost as the original."))
    return redirect("game-admin:pack", game.slug, slug_of_copy)


@designer_page
def box_editor(request: HttpRequest, game: Game, slug: str | None = None) -> HttpResponse:
    first_pack = game.pack_types.first()
    if first_pack is None and not (slug and request.method == "POST"):
        messages.warning(request, _("A box holds packs, so make a pack type first."))
        return redirect("game-admin:packs", game.slug)
    box = edited_part(request, game, "box", slug) if slug else Box(pack=first_pack)
    form = BoxForm(request, game, box)
    if wants_preview(request):
        form.is_valid()
        return render_preview(request, "box", {"shown": form.instance})
    if saved(request, form):
        return redirect("game-admin:packs", game.slug)
    return render_editor(request, "box", form, _("New box"), {"shown": box})
