"""Encodes and stores a game file's pictures, before the game is locked."""

from collections.abc import Callable
from functools import cache
from typing import Any

from django.core.exceptions import ValidationError
from django.db.models import Model
from django.utils.translation import gettext as _
from pydantic import BaseModel

from collecting.gamefile import schema
from collecting.gamefile.archive import GameArchive
from guards.images import clean_picture, from_data_uri, store_picture
from guards.refusals import Invalid


def store_pictures(
    file: schema.GameFile, archive: GameArchive | None, dry_run: bool, holder: Model | None = None
) -> schema.GameFile:
    """Return the file with each picture replaced by its stored name. A dry run only works out the names."""

    @cache
    def stored_name(value: str) -> str:
        if archive and not value.startswith("data:"):
            picture = clean_picture(archive.picture(value))
        else:
            picture = from_data_uri(value)
        return str(picture.name) if dry_run else store_picture(picture, holder)

    named: schema.GameFile = _with_names(file, stored_name)
    return named


def _with_names(value: Any, stored_name: Callable[[str], str]) -> Any:
    """Replace every field that is a `schema.Picture`, in a section or a list of them, at any depth."""
    if isinstance(value, list):
        return [_with_names(item, stored_name) for item in value]
    if not isinstance(value, schema.Section):
        return value
    found, pictures = {}, _picture_fields(type(value))
    for key in value.model_fields_set:
        inner = getattr(value, key)
        if inner and key in pictures:
            try:
                found[key] = stored_name(inner)
            except ValidationError as error:
                place = _("In “%s”") % str(getattr(value, "name", key))[:80]
                raise Invalid.of_fields({key: error.messages}, place) from error
        elif isinstance(inner, list | schema.Section):
            found[key] = _with_names(inner, stored_name)
    return value.model_copy(update=found) if found else value


@cache
def _picture_fields(shape: type[BaseModel]) -> set[str]:
    return {name for name, about in shape.model_fields.items() if schema.IS_PICTURE in about.metadata}
