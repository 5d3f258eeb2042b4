"""What the editors of offers and quests share."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _

from collecting.admin.forms import EditorForm, saved
from collecting.admin.goods import GoodsField
from collecting.admin.merging import read_seen
from collecting.admin.pages import render_admin, user_of
from collecting.editing import Edit, editing
from collecting.editing.copying import free_identity
from collecting.editing.goods_parts import save_part
from collecting.models import Game


class GoodsPartForm(EditorForm):
    def __init__(self, request: HttpRequest, game: Game, row: Any) -> None:
        super().__init__(request, game, row)
        self.fields["goods"] = GoodsField(game, label=_("What the player gets"))

    def save_merged(self, edit: Edit) -> None:
        part = self.instance
        part.slug = part.slug or free_identity(self.game, type(part), part.name)
        save_part(edit, part)


def edit_part(
    request: HttpRequest, game: Game, form_class: Any, slug: str | None, space: str, new_title: str
) -> HttpResponse:
    """Show or save one part. `space` is the namespace of its routes and the folder of its templates."""
    model = form_class.Meta.model
    # A posted form follows its part through a new slug or its deletion.
    pk = read_seen(request.POST).get("pk")
    known = isinstance(pk, int) and model.with_retired.filter(game=game, pk=pk).first()
    form = form_class(
        request, game, known or (get_object_or_404(model, game=game, slug=slug) if slug else model())
    )
    if saved(request, form):
        return redirect(f"{space}:list", game.slug)
    return render_admin(
        request, f"{space}/editor.html", form.stored.name if form.stored else new_title, {"form": form}
    )


def arrange_part(request: HttpRequest, game: Game, model: Any, slug: str, space: str) -> HttpResponse:
    """Delete a part, or with `up` posted move it one place up its list."""
    with editing(game, user_of(request)) as edit:
        parts = list(model.objects.filter(game=game))
        place = next((place for place, part in enumerate(parts) if part.slug == slug), None)
        if place is not None and "up" in request.POST:
            parts.insert(max(place - 1, 0), parts.pop(place))
            edit.reorder(parts)
        elif place is not None:
            edit.delete(parts[place])
            messages.success(request, _("Deleted “%s”.") % parts[place].name)
    return redirect(f"{space}:list", game.slug)
