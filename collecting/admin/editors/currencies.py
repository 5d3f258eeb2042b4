"""The editor for one of a game's further currencies."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from collecting.admin.forms import EditorForm, render_editor, saved
from collecting.admin.pages import designer_page, user_of
from collecting.editing import Edit, editing
from collecting.editing.currencies import delete_currency, save_currency
from collecting.editing.deleting import holders
from collecting.models import Currency, Game
from guards.refusals import Invalid


class FurtherCurrencyForm(EditorForm):
    class Meta(EditorForm.Meta):
        model = Currency
        fields = ["name", "code", "icon"]

    def save_row(self, edit: Edit) -> None:
        save_currency(edit, self.instance)


@designer_page
def editor(request: HttpRequest, game: Game, currency: str | None = None) -> HttpResponse:
    rows = Currency.with_retired if request.method == "POST" else Currency.objects
    row = get_object_or_404(rows, game=game, code=currency) if currency else Currency()
    form = FurtherCurrencyForm(request, game, row)
    if saved(request, form):
        return redirect("game-admin:collecting", game.slug)
    return render_editor(request, "currency", form, _("New currency"), {"holders": currency and holders(row)})


@designer_page
@require_POST
def delete(request: HttpRequest, game: Game, currency: str) -> HttpResponse:
    row = get_object_or_404(game.currencies, code=currency)
    try:
        with editing(game, user_of(request)) as edit:
            delete_currency(edit, row)
    except Invalid as refusal:
        messages.error(request, refusal.detail)
        return redirect("game-admin:currency", game.slug, currency)
    messages.success(request, _("Deleted “%s”.") % row.name)
    return redirect("game-admin:collecting", game.slug)
