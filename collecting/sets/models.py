from datetime import datetime

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from collecting.events.models import add_event_type
from collecting.models.fields import validate_moment
from collecting.models.games import Game
from guards.images import PictureField

SET_RELEASED = add_event_type("set.released", _("Set released"))


def set_key(name: str) -> str:
    """Fold a set's name, so that a slip of case or spacing on a card cannot release it."""
    return " ".join(name.split()).casefold()


class CardSet(models.Model):
    """What a creator has said about the cards that name one set. A set without a row is released."""

    class State(models.TextChoices):
        DRAFT = "draft", _("Draft")
        SCHEDULED = "scheduled", _("Scheduled")
        RELEASED = "released", _("Released")
        RETIRED = "retired", _("Retired")

    game = models.ForeignKey(Game, models.CASCADE, related_name="sets")
    position = models.PositiveIntegerField(default=0, editable=False)
    name = models.CharField(max_length=200, help_text=_("As its cards give it."))
    symbol = models.CharField(max_length=8, blank=True, help_text=_("A few letters or an emoji."))
    icon = PictureField(blank=True, help_text=_("Shown in place of the symbol."))
    draft = models.BooleanField(default=False, help_text=_("Kept from players, whatever its date."))
    releases_at = models.DateTimeField(null=True, blank=True, validators=[validate_moment])
    retired = models.BooleanField(default=False, help_text=_("Left out of packs that draw on every card."))
    spoiled = models.JSONField(default=list, blank=True, help_text="The codes of cards shown early.")
    pack_ids = models.JSONField(default=list, blank=True, help_text="Pack types that wait for the set.")

    # Whether the game's recipes were last compiled with it.
    is_out = models.BooleanField(default=True, editable=False)

    card_count = 0  # as `sets_of` found it

    class Meta:
        verbose_name = _("set")
        ordering = ["position", "id"]
        constraints = [models.UniqueConstraint(fields=["game", "name"], name="one_set_per_name")]

    def __str__(self) -> str:
        return self.name

    def is_out_at(self, moment: datetime) -> bool:
        return not self.draft and (self.releases_at is None or self.releases_at <= moment)

    @property
    def state(self) -> State:
        if not self.is_out_at(timezone.now()):
            return self.State.DRAFT if self.draft else self.State.SCHEDULED
        return self.State.RETIRED if self.retired else self.State.RELEASED
