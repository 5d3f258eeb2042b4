from django.db import models
from django.utils.translation import gettext_lazy as _

from collecting.models.fields import Retirable, StoredGoods
from collecting.models.games import Game


class GoodsPart(Retirable):
    """A part of a game that gives goods, such as an offer or a quest."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="%(class)ss")
    position = models.PositiveIntegerField(default=0, editable=False)
    slug = models.SlugField(max_length=60, db_index=False, help_text=_("Its name in REST and the game file."))
    name = models.CharField(max_length=200)
    description = models.TextField(max_length=2000, blank=True)
    goods = StoredGoods()

    class Meta:
        abstract = True
        ordering = ["position", "id"]
        constraints = [models.UniqueConstraint(fields=["game", "slug"], name="one_%(class)s_per_slug")]

    def __str__(self) -> str:
        return self.name

    def check_against_game(self) -> None:
        """Refuse anything but its goods that it names and its game lacks."""
