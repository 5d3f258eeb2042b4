"""The gallery of cards, with its bulk edits, and the editor for one."""

import re
from dataclasses import replace
from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.text import capfirst
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext

from boosters.attributes import matcher
from collecting.admin.editors.deleted import confirm_deletion
from collecting.admin.fields import AttributesField
from collecting.admin.forms import (
    EditorForm,
    attempt,
    edited_part,
    is_to_be_saved,
    render_editor,
    render_preview,
    saved,
    wants_preview,
)
from collecting.admin.navigation import game_url
from collecting.admin.pages import designer_page, render_admin
from collecting.admin.paging import page_of
from collecting.display import CardFace, design_of, face_of, game_cards, look_of
from collecting.editing import Edit, bulk
from collecting.jobs.pages import Page, hand_over, is_large
from collecting.jobs.starting import Body
from collecting.models import Card, Game
from collecting.models.games import Face
from collecting.variants.forms import BaseCardField, new_card
from collecting.variants.serializers import VARIANT_FIELDS
from duel.abilities import ABILITIES

CARDS_PER_PAGE = 60
BULK_CHOICES = [*bulk.FIELDS, "attributes"]


class CardFields(EditorForm):
    ability = forms.ChoiceField(
        label=_("Ability"),
        required=False,
        choices=[("", _("None")), *((key, f"{each.name}: {each.text}") for key, each in ABILITIES.items())],
    )

    def __init__(self, request: HttpRequest, game: Game, row: Card, **options: Any) -> None:
        super().__init__(request, game, row, **options)
        rarity: Any = self.fields["rarity"]
        rarity.empty_label, rarity.queryset = None, game.rarities.all()
        face: Any = self.fields["card_face"]
        face.help_text, face.choices = "", [("", _("As the game's other cards")), *Face.choices]


class CardForm(CardFields):
    attributes = AttributesField(
        label=_("Attributes"), required=False, help_text=_("One to a line, such as “health: 3”.")
    )

    class Meta(EditorForm.Meta):
        model = Card
        fields = ["name", "code", "number", "text", "flavour", "art", "drawing", "attributes", *bulk.FIELDS]
        fields += ["back_art", "art_address", "back_art_address", *VARIANT_FIELDS]
        labels = {"art_address": _("Picture's address"), "back_art_address": _("Second face's address")}
        help_texts = {
            "drawing": _(
                "Drawn when there is no art: a subject, scene and palette, such as “owl forest moon”."
            ),
            "kind": _("A pack deals a token only if a tier names it."),
        }

    def __init__(self, request: HttpRequest, game: Game, row: Card, **options: Any) -> None:
        super().__init__(request, game, row, **options)
        self.fields["variant_of"] = BaseCardField(game)


class BulkForm(CardFields):
    field = forms.ChoiceField(
        label=_("Change"),
        choices=[(name, capfirst(getattr(Card, name).field.verbose_name)) for name in BULK_CHOICES],
    )
    attributes = AttributesField(
        label=_("Attribute"),
        required=False,
        widget=forms.TextInput({"placeholder": _("health: 3, or health: to remove it")}),
    )

    class Meta(EditorForm.Meta):
        model = Card
        fields = bulk.FIELDS

    def __init__(self, request: HttpRequest, game: Game) -> None:
        super().__init__(request, game, Card(), prefix="bulk", use_required_attribute=False)
        for name in bulk.FIELDS:
            self.fields[name].required &= name == self.data.get("bulk-field")

    def clean_attributes(self) -> dict[str, Any]:
        given = self.cleaned_data["attributes"]
        if not given and self.data.get("bulk-field") == "attributes":
            raise forms.ValidationError(_("Write the attribute as name: value."))
        return {name: None if value == "" else value for name, value in given.items()}

    def values_by_rest(self) -> dict[str, Any]:
        """Return the one value to change, as `card-edits/` takes it."""
        name = self.cleaned_data["field"]
        return {name: self.cleaned_data[name].name if name == "rarity" else self.cleaned_data[name]}


@designer_page
def gallery(request: HttpRequest, game: Game) -> HttpResponse:
    shown = game_cards(game)
    found = _search(shown.cards, request)
    codes = [face.code for face in found] if "all" in request.POST else request.POST.getlist("key")
    if "delete" in request.POST and codes:
        return confirm_deletion(request, game, "card", codes)
    form = BulkForm(request, game)

    def change(edit: Edit) -> None:
        name = form.cleaned_data["field"]
        bulk.change_cards(edit, codes, {name: form.cleaned_data[name]})

    done = ngettext("Edited %d card.", "Edited %d cards.", len(codes)) % len(codes)
    if is_to_be_saved(request, form) and is_large(game):
        body = Body.of_json({"cards": codes, "values": form.values_by_rest()})
        page = Page(str(_("Editing the cards")), done, request.get_full_path())
        return redirect(hand_over(request, game, "card-edits/", body, page))
    if attempt(request, game, form, change):
        messages.success(request, done)
        return redirect(request.get_full_path())
    context = {
        "form": form,
        "values": [form[name] for name in BULK_CHOICES],
        "page": page_of(request, found, CARDS_PER_PAGE),
        "chosen": set(codes),
        "total": len(shown.cards),
        "deleted": len(shown.by_code) - len(shown.cards),
        "rarities": shown.rarities,
        "sets": sorted({face.set for face in shown.cards} - {""}),
        "import_url": game_url("importing:upload", game),
        "pictures_url": game_url("importing:pictures", game),
    }
    return render_admin(request, "admin/editors/cards.html", _("Cards"), context)


def _search(faces: list[CardFace], request: HttpRequest) -> list[CardFace]:
    words, rarity, card_set, only = (request.GET.get(name, "") for name in ("q", "rarity", "set", "only"))
    meets = matcher(words) if re.search(r"[^:\s]\s*:\s*\S", words) else lambda attributes: False
    words = words.casefold().strip()
    return [
        face
        for face in faces
        if rarity in ("", face.rarity.name)
        and card_set in ("", face.set)
        and only in ("", "no-art", "variant", face.kind)
        and (only != "no-art" or not face.uploaded_art)
        and (only != "variant" or face.variant_of)
        and (
            not words
            or words in f"{face.full_name}\n{face.code}\n{face.type}\n{face.text}".casefold()
            or meets(face.attributes)
        )
    ]


@designer_page
def editor(request: HttpRequest, game: Game, code: str | None = None) -> HttpResponse:
    card = edited_part(request, game, "card", code) if code else new_card(request, game)
    form = CardForm(request, game, card)
    if wants_preview(request):
        form.is_valid()  # which copies the valid fields
        return render_preview(request, "card", {"face": _face(form.instance, game)})
    if saved(request, form):
        if "another" in request.POST:
            return redirect("game-admin:new-card", game.slug)
        return redirect("game-admin:card", game.slug, form.instance.code)
    return render_editor(
        request, "card", form, str(_("New card")), {"face": _face(card, game), **_neighbours(game, code)}
    )


def _face(card: Card, game: Game) -> CardFace:
    design = replace(design_of(game.pk, [card]), shape=game_cards(game).design.shape)
    face = face_of(card, look_of(card.rarity, game), design)
    return replace(face, name=card.name or str(_("New card")))


def _neighbours(game: Game, code: str | None) -> dict[str, CardFace]:
    cards = game_cards(game).cards
    at = next((index for index, face in enumerate(cards) if face.code == code), None)
    return (
        {}
        if at is None or len(cards) < 2
        else {"previous": cards[at - 1], "next": cards[(at + 1) % len(cards)]}
    )
