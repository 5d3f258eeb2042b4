"""Lets a form that was left open save only what was changed in it.

A form carries a fingerprint of each value as it was drawn. On saving, a field that still matches keeps
whatever is stored by then, and a field that was changed both here and elsewhere is a conflict.
"""

import hashlib
import json
from collections.abc import Mapping
from typing import Any

from django import forms
from django.db import models
from django.utils.text import Truncator
from django.utils.translation import gettext as _

from collecting.editing import checks
from guards import exact_json, images


def fingerprint(value: object) -> str:
    """Hash a value, leaving out the line ends and outer spaces that a browser and a form change."""
    text = exact_json.dumps(value, sort_keys=True) if isinstance(value, dict) else value
    text = "" if text is None else str(text).replace("\r\n", "\n").strip()
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:16]


def read_seen(data: Mapping[str, Any], name: str = "seen") -> dict[str, Any]:
    """Return what a posted form says it was drawn from; nothing if it does not say."""
    try:
        seen = json.loads(data.get(name, "{}"))
    except (ValueError, RecursionError):
        return {}
    return seen if isinstance(seen, dict) else {}


class MergingForm(forms.ModelForm[Any]):
    """A model form that merges with edits made since it was drawn. Its template shows `seen_input`."""

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        row = self.instance
        self.columns = {field.name: field for field in row._meta.concrete_fields if field.name in self.fields}
        self.conflicts: list[str] = []
        self.seen: dict[str, Any] = {}
        if self.is_bound:
            self.seen = read_seen(self.data, self.add_prefix("seen"))
        elif row.pk:
            self.seen = {"pk": row.pk, **{name: self._fingerprint(row, name) for name in self.columns}}

    def seen_input(self) -> str:
        return forms.HiddenInput().render(self.add_prefix("seen"), json.dumps(self.seen))

    def clean(self) -> None:
        """Overlook a choice that was left as drawn and has since been deleted, since it is not saved."""
        super().clean()
        for name in [name for name in self.errors if name in self.columns]:
            is_choice = isinstance(self.fields[name], forms.ChoiceField)
            if is_choice and self.instance.pk and fingerprint(self[name].data) == self.seen.get(name):
                del self.errors[name]

    def edited(self) -> list[str]:
        """List the valid fields that differ from what was drawn."""
        return [
            name
            for name in self.columns
            if name in self.cleaned_data
            and not (self._is_picture(name) and self.cleaned_data[name] is None)
            and self._fingerprint(self.instance, name) != self.seen.get(name)
        ]

    def merge(self) -> bool:
        """Put the edits on the row as it is stored now. Call it inside an edit, which holds the lock.

        Return False after a conflict. `conflicts` then says what the other change was, and saving again
        replaces that.
        """
        if not self.instance.pk:
            return self._is_new_or_comes_back("pk" in self.seen)
        stored = type(self.instance)._base_manager.filter(pk=self.instance.pk).first()
        if stored is None:
            self.instance.pk = None
            return self._is_new_or_comes_back(True)
        agreed = self._is_new_or_comes_back(getattr(stored, "retired", False))
        edited = self.edited()
        for name in self.columns:
            theirs, mine = self._fingerprint(stored, name), self._fingerprint(self.instance, name)
            changed_elsewhere = self.seen.get(name, theirs) != theirs
            if changed_elsewhere and name not in edited:
                self._show_stored(stored, name)
            elif changed_elsewhere and theirs != mine:
                self._add_conflict(stored, name)
                agreed = False
            self.seen[name] = theirs
        for name in edited:
            setattr(stored, name, getattr(self.instance, name))
        if getattr(stored, "retired", False):
            stored.retired = False
        self.instance = stored
        return agreed

    def _is_new_or_comes_back(self, deleted: bool) -> bool:
        if not deleted or self.seen.get("deleted"):
            return True
        self.seen["deleted"] = True
        warning = _("“%s” was deleted while you were editing it, and would come back as shown here.")
        self.conflicts.append(warning % self.instance.name)
        return False

    def _add_conflict(self, stored: models.Model, name: str) -> None:
        """Mark the field, and note a sentence for the top of the page, where it cannot be missed."""
        field, value = self[name], Truncator(checks.shown(stored, name)).chars(300)
        facts = {"part": stored, "field": field.label, "value": value}
        if field.is_hidden:
            sentence = _("%(part)s: Another save changed its contents, which a new tab will show.")
        elif self._is_picture(name):
            sentence = _("%(part)s, %(field)s: Another save changed this picture.")
            self.add_error(name, _("Changed elsewhere."))
        else:
            sentence = _("%(part)s, %(field)s: Another save made this “%(value)s”.")
            self.add_error(name, _("Now “%s”.") % value)
        self.conflicts.append(sentence % facts)

    def _show_stored(self, stored: models.Model, name: str) -> None:
        """Have the field show what is stored now, should the form be drawn again."""
        if not self._is_picture(name):
            value = self.fields[name].prepare_value(self.columns[name].value_from_object(stored))
            data: Any = self.data
            self.data = data = data.copy()
            data[self.add_prefix(name)] = "" if value is None else str(value)

    def _is_picture(self, name: str) -> bool:
        return isinstance(self.columns[name], images.PictureField)

    def _fingerprint(self, row: models.Model, name: str) -> str:
        return fingerprint(self.columns[name].value_from_object(row))
