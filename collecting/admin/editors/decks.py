"""The creator's decks and token stacks."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from collecting.admin.fields import DocumentField
from collecting.admin.forms import EditorForm, edited_part, render_editor, saved
from collecting.admin.pages import designer_page, render_admin
from collecting.admin.paging import page_of
from collecting.display import GameCards, game_cards
from collecting.models import Deck, Game

DECKS_PER_PAGE, FANNED = 24, 3


class DeckForm(EditorForm):
    cards = DocumentField(required=False)

    class Meta(EditorForm.Meta):
        model = Deck
        fields = ["name", "code", "cards"]

    def clean_code(self) -> str:
        """Return the code. A deck that was deleted meanwhile comes back under the one that it had."""
        return str(self.cleaned_data["code"] or self.instance.code)


@designer_page
def shelf(request: HttpRequest, game: Game) -> HttpResponse:
    page = page_of(request, game.decks.all(), DECKS_PER_PAGE)
    shown = game_cards(game)
    context = {"page": page, "tiles": [_tile(deck, shown) for deck in page]}
    return render_admin(request, "admin/editors/decks.html", _("Decks and stacks"), context)


def _tile(deck: Deck, shown: GameCards) -> dict[str, Any]:
    faces = [face for code in deck.cards if (face := shown.by_code.get(code)) and not face.retired]
    return {
        "deck": deck,
        "fan": faces[:FANNED],
        "copies": sum(deck.cards[face.code] for face in faces),
        "is_stack": faces and all(face.kind == "token" for face in faces),
    }


@designer_page
def editor(request: HttpRequest, game: Game, code: str | None = None) -> HttpResponse:
    form = DeckForm(request, game, edited_part(request, game, "deck", code) if code else Deck())
    if saved(request, form):
        return redirect("game-admin:decks", game.slug)
    return render_editor(request, "deck", form, _("New deck or stack"), {})
