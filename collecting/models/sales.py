"""When, how often and how many times something may be bought."""

from collections.abc import Collection
from datetime import datetime
from typing import Annotated, Literal, NotRequired

from django.core.exceptions import ValidationError
from django.db import models
from django.utils.translation import gettext_lazy as _
from pydantic import BeforeValidator, ConfigDict, Field, TypeAdapter, with_config
from typing_extensions import TypedDict  # pydantic cannot read Python 3.11's own

from collecting.models.fields import COPIES, validate_moment
from guards import limits


@with_config(ConfigDict(extra="forbid"))
class Limit(TypedDict):
    """How many one player may buy: each day, each week, or without `per` ever."""

    count: Annotated[int, Field(ge=1, le=limits.MAX_COPIES), BeforeValidator(str)]
    per: NotRequired[Literal["day", "week"] | None]


class SaleTerms(models.Model):
    """The terms that pack types, boxes and offers share."""

    starts_at = models.DateTimeField(_("on sale from"), null=True, blank=True, validators=[validate_moment])
    ends_at = models.DateTimeField(_("on sale until"), null=True, blank=True, validators=[validate_moment])
    limit = models.JSONField(_("limit for each player"), null=True, blank=True)
    stock = models.PositiveIntegerField(
        null=True, blank=True, validators=COPIES, help_text=_("For all players together. Empty: no limit.")
    )

    class Meta:
        abstract = True

    def in_season(self, moment: datetime) -> bool:
        """Say whether the sale has begun and not ended."""
        return (self.starts_at or moment) <= moment and (self.ends_at is None or moment < self.ends_at)

    def clean_fields(self, exclude: Collection[str] | None = None) -> None:
        super().clean_fields(exclude)
        if self.starts_at and self.ends_at and self.ends_at <= self.starts_at:
            raise ValidationError({"ends_at": _("The end must come after the start.")})
        try:
            limit = self.limit is not None and TypeAdapter(Limit).validate_python(self.limit)
        except ValueError as error:
            problem = _("Give a count from 1, and optionally “per”: day or week.")
            raise ValidationError({"limit": problem}) from error
        self.limit = {key: value for key, value in limit.items() if value} if limit else None


TERMS = ("starts_at", "ends_at", "limit", "stock")
