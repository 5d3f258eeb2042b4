"""How an editor's form is bound, saved and refused."""

from collections.abc import Callable
from copy import copy
from typing import Any

from django import forms
from django.conf import settings
from django.contrib import messages
from django.db import models
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _

from collecting.admin import fields
from collecting.admin.merging import MergingForm, read_seen
from collecting.admin.moments import LimitField, MomentField
from collecting.admin.pages import render_admin, user_of
from collecting.editing import Edit, checks, editing
from collecting.editing.copying import free_identity
from collecting.editing.deleting import MODELS, deleted_twin, find_part, holders
from collecting.journal.currencies import currencies_of
from collecting.models import Deck, Game
from collecting.models.fields import time_zone_names
from guards import images
from guards.refusals import Invalid


def form_field(field: "models.Field[Any, Any]", **options: Any) -> Any:
    if isinstance(field, images.PictureField):
        options["form_class"] = fields.PictureField
    elif field.name == "colour":
        options["widget"] = fields.ColourInput
    elif isinstance(field, models.DateTimeField):
        options["form_class"] = MomentField
    elif field.name == "limit":
        options["form_class"] = LimitField
    elif field.name == "time_zone":
        zones = [
            ("", settings.TIME_ZONE + " " + _("(the site's)")),
            *((name, name) for name in time_zone_names()),
        ]
        options["widget"] = forms.Select(choices=zones)
    elif isinstance(field, models.TextField):
        options.update(form_class=fields.ProseField, widget=forms.Textarea({"rows": 3}))
    return field.formfield(**options)


class EditorForm(MergingForm):
    """An editor's form. It works on a copy of the row, so a refused value shows in its field alone."""

    replaces: Any = None  # the deleted part whose code or slug a new one has, while the form asks about it

    class Meta:
        formfield_callback = form_field

    def __init__(self, request: HttpRequest, game: Game, row: Any, **options: Any) -> None:
        data, files = (request.POST, request.FILES) if request.method == "POST" else (None, None)
        super().__init__(data, files, instance=copy(row), label_suffix="", **options)
        self.game = game
        for each in self.fields.values():
            if isinstance(each, MomentField):
                each.use_zone(game.zone)
        self.stored: Any = row if row.pk else None
        for name in {"currency", "craft_currency"} & set(self.fields):
            if (name, type(row)) != ("currency", Game):  # which is the first currency's name
                self._offer_currencies(name)
        self.identity = checks.IDENTITY[type(row)]
        if self.identity in self.fields and self.identity != "name":
            field = self.fields[self.identity]
            field.disabled = bool(self.stored) and self.identity == "code"
            if not self.stored:
                field.required, field.help_text = False, _("Empty: made from the name.")

    def _offer_currencies(self, name: str) -> None:
        """Make a field a choice of the game's currencies, or leave it out where there is only one."""
        choices = [(code, currency.name) for code, currency in currencies_of(self.game).items()]
        if len(choices) > 1 and (not self.is_bound or self.add_prefix(name) in self.data):
            was = self.fields[name]
            self.fields[name] = forms.ChoiceField(choices=choices, label=was.label, help_text=was.help_text)
        else:
            del self.fields[name], self.columns[name]

    def write(self, edit: Edit) -> None:
        """Merge the form with what is stored and save it, or raise Invalid."""
        if not self.merge():
            raise Conflict(self)
        self.save_merged(edit)

    def save_merged(self, edit: Edit) -> None:
        if not getattr(self.instance, self.identity):
            setattr(
                self.instance,
                self.identity,
                free_identity(self.game, type(self.instance), self.instance.name),
            )
        elif twin := deleted_twin(self.game, self.instance):
            key = getattr(twin, self.identity)
            if self.data.get("replace-deleted") != key:
                self.replaces = {"part": twin, "key": key, "players": holders(twin)}
                raise Invalid(_("Answer the question below."))
        self.save_row(edit)

    def save_row(self, edit: Edit) -> None:
        edit.save(self.instance)


class Conflict(Invalid):
    """The refusal of forms that changed what another save has changed too."""

    def __init__(self, *merged: MergingForm) -> None:
        sentences = [sentence for form in merged for sentence in form.conflicts]
        super().__init__(" ".join([*sentences, _("What you typed is still here. Save again to keep it.")]))


def edited_part(request: HttpRequest, game: Game, kind: str, key: str) -> Any:
    """Find the part that an editor is about. A posted form follows it through a new slug or its deletion."""
    model, pk = MODELS[kind], read_seen(request.POST).get("pk")
    if not isinstance(pk, int):
        return find_part(game, kind, key)
    return model._base_manager.filter(game=game, pk=pk).first() or (
        Deck(code=key) if model is Deck else find_part(game, kind, key)
    )


def show_refusal(form: forms.BaseForm, refusal: Invalid) -> None:
    """Put a refusal beside the fields that it names, if the form shows them all, and otherwise on top."""
    shown = {field.name for field in form.visible_fields()}
    if refusal.fields and shown.issuperset(refusal.fields):
        form.add_error(None, forms.ValidationError(refusal.fields))
    else:
        form.add_error(None, refusal.detail)


def is_to_be_saved(request: HttpRequest, form: forms.BaseForm) -> bool:
    """Say whether a valid form was sent. One that the browser restored is only drawn again."""
    return form.is_valid() and "restored" not in request.POST


def attempt(request: HttpRequest, game: Game, form: forms.BaseForm, write: Callable[[Edit], object]) -> bool:
    """Write a posted form, and say whether that worked. If not, nothing changed and the form says why."""
    if not is_to_be_saved(request, form):
        return False
    try:
        with editing(game, user_of(request)) as edit:
            write(edit)
    except Invalid as refusal:
        show_refusal(form, refusal)
        return False
    return True


def saved(request: HttpRequest, form: EditorForm) -> bool:
    if done := attempt(request, form.game, form, form.write):
        messages.success(request, _("Saved “%s”.") % form.instance.name)
    return done


def render_editor(
    request: HttpRequest, part: str, form: EditorForm, new_title: str, context: dict[str, Any]
) -> HttpResponse:
    title = form.stored.name if form.stored else new_title
    return render_admin(request, f"admin/editors/{part}.html", title, {"form": form, **context})


def wants_preview(request: HttpRequest) -> bool:
    return request.method == "POST" and "preview" in request.GET


def render_preview(request: HttpRequest, part: str, context: dict[str, Any]) -> HttpResponse:
    """Render the preview that an editor swaps in as the creator types."""
    return render(request, f"admin/previews/{part}.html", context)
