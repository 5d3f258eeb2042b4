"""How an editor's form is bound, saved and refused."""

from collections.abc import Callable
from copy import copy
from typing import Any

from django import forms
from django.contrib import messages
from django.db import models
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _

from collecting.admin import fields
from collecting.admin.pages import render_admin, user_of
from collecting.editing import Edit, checks, editing
from collecting.editing.copying import free_identity
from collecting.models import Game
from guards import images
from guards.refusals import Invalid


def form_field(field: "models.Field[Any, Any]", **options: Any) -> Any:
    if isinstance(field, images.PictureField):
        options["form_class"] = fields.PictureField
    elif field.name == "colour":
        options["widget"] = fields.ColourInput
    elif isinstance(field, models.TextField):
        options.update(form_class=fields.ProseField, widget=forms.Textarea({"rows": 3}))
    return field.formfield(**options)


class EditorForm(forms.ModelForm[Any]):
    """Works on a copy of the row, so a refused value shows up in its field and nowhere else on the page."""

    class Meta:
        formfield_callback = form_field

    def __init__(self, request: HttpRequest, game: Game, row: Any, **options: Any) -> None:
        data, files = (request.POST, request.FILES) if request.method == "POST" else (None, None)
        super().__init__(data, files, instance=copy(row), label_suffix="", **options)
        self.game, self.stored = game, row if row.pk else None
        self.identity = checks.IDENTITY[type(row)]
        if self.identity in self.fields and self.identity != "name":
            field = self.fields[self.identity]
            field.disabled = bool(self.stored) and self.identity == "code"
            if not self.stored:
                field.required, field.help_text = False, _("Empty: made from the name.")

    def write(self, edit: Edit) -> None:
        if not getattr(self.instance, self.identity):
            setattr(
                self.instance,
                self.identity,
                free_identity(self.game, type(self.instance), self.instance.name),
            )
        edit.save(self.instance)


def show_refusal(form: forms.BaseForm, refusal: Invalid) -> None:
    """Beside the fields that it names, if the form shows them all; otherwise on top."""
    shown = {field.name for field in form.visible_fields()}
    if refusal.fields and shown.issuperset(refusal.fields):
        form.add_error(None, forms.ValidationError(refusal.fields))
    else:
        form.add_error(None, refusal.detail)


def attempt(request: HttpRequest, game: Game, form: forms.BaseForm, write: Callable[[Edit], object]) -> bool:
    """Whether the form was posted, valid and written. If not, nothing changed and the form says why."""
    if not form.is_valid():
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
    """What the editor swaps in as the creator types."""
    return render(request, f"admin/previews/{part}.html", context)
