"""Form fields for pictures, colours, percentages and what a script edits."""

import json
import re
from base64 import b64encode
from contextlib import suppress
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.template.loader import render_to_string
from django.utils.translation import gettext as _

from boosters.exact import as_decimal, millionths
from guards import exact_json, images, limits
from guards.refusals import Invalid


class PageWidget(forms.Widget):
    """A widget whose template is with the pages', where Django's form renderer does not look."""

    def render(self, name: str, value: Any, attrs: Any = None, renderer: Any = None) -> Any:
        return render_to_string(self.template_name, self.get_context(name, value, attrs))


class ColourInput(PageWidget):
    template_name = "admin/widgets/colour.html"


class PictureInput(PageWidget):
    template_name = "admin/widgets/picture.html"
    needs_multipart_form = True

    def format_value(self, value: Any) -> Any:
        return value

    def value_from_datadict(self, data: Any, files: Any, name: str) -> Any:
        return files.get(name) or (False if f"{name}-clear" in data else data.get(f"{name}-kept") or None)


class PictureField(forms.Field):
    """An uploaded picture. A browser cannot refill a file input, so a refused form carries a data: URI."""

    widget = PictureInput

    def __init__(self, max_length: int | None = None, **options: Any) -> None:
        super().__init__(**options)

    def to_python(self, value: Any) -> Any:
        """Return the new picture, None to keep the stored one, or False to remove it."""
        if not value:
            return value
        if isinstance(value, str):
            return images.from_data_uri(value)
        value.seek(0)
        return images.clean_picture(value.read(limits.MAX_IMAGE_BYTES + 1))

    def has_changed(self, initial: Any, data: Any) -> bool:
        return data is not None

    def bound_data(self, data: Any, initial: Any) -> Any:
        with suppress(ValidationError):
            if picture := self.to_python(data):
                uri = f"data:image/webp;base64,{b64encode(picture.read()).decode()}"
                return {"url": uri, "kept": uri}
        return {"url": initial.url if initial else "", "cleared": data is False}


class ProseField(forms.CharField):
    """Text of several lines. Browsers end them in CRLF, which would make untouched text a change."""

    def to_python(self, value: Any) -> Any:
        return (super().to_python(value) or "").replace("\r\n", "\n")


class AttributesField(ProseField):
    """A card's attributes, as lines of "name: value". What would not read back as it is, is quoted."""

    LINE = re.compile(r'\s*("(?:[^"\\]|\\.)*"|[^:]+?)\s*:(.*)')
    widget = forms.Textarea({"rows": 3, "spellcheck": "false"})

    def prepare_value(self, value: Any) -> Any:
        if not isinstance(value, dict):
            return value
        return "\n".join(f"{_write(name, ':')}: {_write(each)}" for name, each in value.items())

    def to_python(self, value: Any) -> Any:
        attributes = {}
        for line in filter(str.strip, super().to_python(value).split("\n")):
            if not (parts := self.LINE.fullmatch(line)):
                raise ValidationError(_("Write “%s” as name: value.") % line.strip()[:80])
            name = str(_read(parts[1])) if parts[1].startswith('"') else parts[1]
            if name in attributes:
                raise ValidationError(_("“%s” is given twice.") % name[:80])
            attributes[name] = _read(parts[2].strip())
        try:
            exact_json.check_storable(attributes)
        except Invalid as refusal:
            raise ValidationError(refusal.detail) from refusal
        return attributes


def _read(text: str) -> Any:
    """Read a number, true, false, a list or quoted text as JSON, and anything else as the text that it is."""
    with suppress(ValueError, RecursionError):
        value = json.loads(text, parse_constant=str)
        if isinstance(value, str | list) or (isinstance(value, int | float) and json.dumps(value) == text):
            return value
    return text


def _write(value: Any, reserved: str = "") -> str:
    is_plain = isinstance(value, str) and value.isprintable() and not set(f'"{reserved}') & set(value)
    return value if is_plain and _read(value.strip()) == value else json.dumps(value, ensure_ascii=False)


class PercentField(forms.CharField):
    """A number that is typed as a percentage and stored in millionths."""

    widget = forms.TextInput({"inputmode": "decimal", "autocomplete": "off"})

    def prepare_value(self, value: Any) -> Any:
        return f"{as_decimal(value):f}" if isinstance(value, int) else value

    def to_python(self, value: Any) -> Any:
        try:
            percent = millionths((super().to_python(value) or "").rstrip("% ").replace(",", ".") or "0")
        except ValueError as error:
            raise ValidationError(str(error)) from error
        if percent < 0:
            raise ValidationError(_("A percentage cannot be negative."))
        return percent

    def clean(self, value: Any) -> Any:
        return self.to_python(value)


class DocumentField(forms.CharField):
    """A JSON object that a script edits, such as a pool of any size. No number passes through a float."""

    widget = forms.HiddenInput

    def prepare_value(self, value: Any) -> Any:
        return exact_json.dumps(value) if isinstance(value, dict) else value

    def clean(self, value: Any) -> Any:
        try:
            document = exact_json.loads(super().clean(value) or "{}")
            exact_json.check_storable(document)
        except (ValueError, RecursionError, Invalid) as error:
            raise ValidationError(_("The editor sent something that cannot be read. Reload it.")) from error
        if not isinstance(document, dict):
            raise ValidationError(_("The editor sent something that cannot be read. Reload it."))
        return document
