"""What the game's models share."""

import re
from typing import Any, ClassVar, Self, TypeVar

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
COLOUR = [RegexValidator(r"\A#[0-9a-fA-F]{6}\Z", _("Write a colour as #rrggbb, in quotes in a YAML file."))]


def validate_code(code: str) -> None:
    """A code is part of an address, where a browser would resolve "a/../b"."""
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


class Current(models.Manager[Row]):
    def get_queryset(self) -> models.QuerySet[Row]:
        return super().get_queryset().filter(retired=False)


class Retirable(models.Model):
    """Deleting one retires it, because players' cards, packs and history outlive it."""

    retired = models.BooleanField(default=False, editable=False)

    objects: ClassVar[Current[Self]] = Current()
    with_retired: ClassVar[models.Manager[Self]] = models.Manager()

    class Meta:
        abstract = True


# For a foreign key from a row that players write to a row that they all share. PostgreSQL checks a foreign
# key by locking the row it points at; these rows are only ever retired, so there is nothing to check.
SHARED_ROW: dict[str, Any] = {"on_delete": models.PROTECT, "db_constraint": False, "related_name": "+"}
