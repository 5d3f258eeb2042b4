"""What the game's models share."""

import math
import re
from datetime import datetime
from decimal import Decimal
from functools import cache
from typing import Any, ClassVar, Self, TypeVar
from zoneinfo import available_timezones

from django.core.exceptions import ValidationError
from django.core.validators import MaxValueValidator, MinValueValidator, RegexValidator
from django.db import models
from django.utils.translation import gettext_lazy as _

from collecting.art.drawings import is_drawing
from duel.abilities import ABILITIES
from guards import limits

Row = TypeVar("Row", bound=models.Model)

AMOUNT = [MaxValueValidator(limits.MAX_AMOUNT)]
COPIES = [MinValueValidator(1), MaxValueValidator(limits.MAX_COPIES)]
COLOUR = [RegexValidator(r"\A#[0-9a-fA-F]{6}\Z", _("Write a colour as #rrggbb, such as #3b82f6."))]
MAX_ATTRIBUTES, MAX_ATTRIBUTE_NAME, MAX_ATTRIBUTE_TEXT = 100, 100, 5000


def validate_code(code: str) -> None:
    """Refuse a code that cannot be part of an address, where a browser would resolve "a/../b"."""
    if re.search(r"[\x00-\x1f\x7f]", code) or {"", ".", ".."} & set(code.split("/")):
        raise ValidationError(_("A code cannot hold control characters, or an empty or dots-only part."))


def validate_drawing(text: str) -> None:
    if not is_drawing(text):
        raise ValidationError(_("“%s” does not name a subject, scene or palette that can be drawn.") % text)


def validate_ability(name: str) -> None:
    if name not in ABILITIES:
        raise ValidationError(
            _("“%(name)s” is not an ability. Choose from %(known)s.")
            % {"name": name, "known": ", ".join(ABILITIES)}
        )


def validate_attributes(attributes: object) -> None:
    """Require names, each with a text, a number, true or false, or a list of those."""
    if not isinstance(attributes, dict):
        raise ValidationError(_("Give the attributes as {name: value}."))
    if len(attributes) > MAX_ATTRIBUTES:
        raise ValidationError(_("A card may have %d attributes.") % MAX_ATTRIBUTES)
    for name, value in attributes.items():
        if not (isinstance(name, str) and name.strip() and len(name) <= MAX_ATTRIBUTE_NAME):
            raise ValidationError(_("An attribute's name has 1 to %d characters.") % MAX_ATTRIBUTE_NAME)
        values = value if isinstance(value, list) else [value]
        if not all(isinstance(each, str | int) or _is_finite(each) for each in values):
            raise ValidationError(
                _("The attribute “%s” must be a text, a number, true or false, or a list of those.") % name
            )
        if max(len(values), sum(len(str(each)) for each in values)) > MAX_ATTRIBUTE_TEXT:
            raise ValidationError(
                _("The attribute “%(name)s” is longer than %(most)d characters.")
                % {"name": name, "most": MAX_ATTRIBUTE_TEXT}
            )


def _is_finite(value: object) -> bool:
    return isinstance(value, float) and math.isfinite(value)


def storable_attributes(value: Any) -> Any:
    """Turn the Decimals that request bodies and game files are read into, into numbers that JSON stores."""
    if isinstance(value, dict):
        return {name: storable_attributes(each) for name, each in value.items()}
    if isinstance(value, list):
        return [storable_attributes(each) for each in value]
    return float(value) if isinstance(value, Decimal) else value


def validate_time_zone(name: str) -> None:
    if name not in time_zone_names():
        raise ValidationError(_("“%s” is not a time zone. Write one such as Europe/Paris.") % name)


@cache
def time_zone_names() -> list[str]:
    return sorted(available_timezones())


def validate_moment(moment: datetime) -> None:
    """Refuse a year so far off that it is a typing slip, and might not exist in every time zone."""
    if not 2000 <= moment.year <= 2999:
        raise ValidationError(_("Give a year from 2000 to 2999."))


class StoredGoods(models.JSONField):
    """Goods, on a game or a row with a `game`. They follow a pack type or box through a new slug."""


class Current(models.Manager[Row]):
    def get_queryset(self) -> models.QuerySet[Row]:
        return super().get_queryset().filter(retired=False)


class Retirable(models.Model):
    """A row that is hidden instead of deleted, because players' cards, packs and history outlive it."""

    retired = models.BooleanField(default=False, editable=False)

    objects: ClassVar[Current[Self]] = Current()
    with_retired: ClassVar[models.Manager[Self]] = models.Manager()

    class Meta:
        abstract = True


# For a foreign key from a row that players write to a row that they all share. PostgreSQL checks a foreign
# key by locking the row it points at; these rows are only ever retired, so there is nothing to check.
SHARED_ROW: dict[str, Any] = {"on_delete": models.PROTECT, "db_constraint": False, "related_name": "+"}
