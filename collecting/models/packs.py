from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from boosters.composition import Composition
from boosters.outline import Outline
from boosters.recipe import Recipe
from collecting.models.fields import AMOUNT, COLOUR, validate_drawing
from collecting.models.games import Game
from collecting.models.recipes import StoredRecipe
from collecting.models.sales import SaleTerms
from collecting.models.visibility import ReleasableAndRetirable, is_previewing
from guards import limits
from guards.images import PictureField


class PackType(SaleTerms, ReleasableAndRetirable):
    game = models.ForeignKey(Game, models.CASCADE, related_name="pack_types")
    position = models.PositiveIntegerField(default=0, editable=False)
    slug = models.SlugField(max_length=60)
    name = models.CharField(max_length=200)
    description = models.TextField(max_length=2000, blank=True)
    colour = models.CharField(max_length=7, blank=True, validators=COLOUR)
    art = PictureField(_("wrapper art"), blank=True)
    drawing = models.CharField(max_length=100, blank=True, validators=[validate_drawing])
    cost = models.PositiveBigIntegerField(
        null=True, blank=True, validators=AMOUNT, help_text=_("Empty: not sold in the shop.")
    )
    currency = models.SlugField(max_length=30, default="main", db_index=False)
    composition = models.JSONField(default=dict, blank=True, help_text="As Composition.stored() writes it.")

    # Every edit of the game renews these two: a pack has a recipe, or a problem that says why not.
    recipe_digest = models.CharField(max_length=64, blank=True, editable=False)
    problem = models.TextField(blank=True, editable=False)
    # And this: the composition without the unreleased cards that it names, if it names any.
    released_composition = models.JSONField(null=True, blank=True, editable=False)
    # One name for each pity rule, under which players' counters outlive edits of the pack.
    pity_keys = models.JSONField(default=list, blank=True, editable=False)

    class Meta:
        ordering = ["position", "id"]
        constraints = [models.UniqueConstraint(fields=["game", "slug"], name="one_pack_type_per_slug")]

    def __str__(self) -> str:
        return self.name

    @property
    def recipe(self) -> Recipe | None:
        return StoredRecipe.load(self.recipe_digest) if self.recipe_digest else None

    @property
    def outline(self) -> Outline | None:
        """Return the recipe's small facts, without loading its cards."""
        return StoredRecipe.outline_of(self.recipe_digest) if self.recipe_digest else None

    @property
    def composed(self) -> Composition:
        """Return the composition. Outside a preview it names no unreleased card."""
        released = None if is_previewing() else self.released_composition
        return Composition.model_validate(released or self.composition)

    @property
    def size(self) -> int | None:
        """Return the most cards that a pack of this type can hold."""
        return self.outline.max_size if self.outline else self.composition.get("size")

    @property
    def on_sale(self) -> bool:
        return self.cost is not None and bool(self.recipe_digest) and not self.retired


class OddsVersion(models.Model):
    """The odds that a published pack had from a moment on."""

    pack_type = models.ForeignKey(PackType, models.CASCADE, related_name="odds_versions")
    recipe_digest = models.CharField(max_length=64)
    odds_digest = models.CharField(max_length=64)
    since = models.DateTimeField(default=timezone.now)

    @property
    def recipe(self) -> Recipe:
        return StoredRecipe.load(self.recipe_digest)


class Box(SaleTerms, ReleasableAndRetirable):
    game = models.ForeignKey(Game, models.CASCADE, related_name="boxes")
    position = models.PositiveIntegerField(default=0, editable=False)
    slug = models.SlugField(max_length=60)
    name = models.CharField(max_length=200)
    cost = models.PositiveBigIntegerField(
        null=True, blank=True, validators=AMOUNT, help_text=_("Empty: not sold in the shop.")
    )
    currency = models.SlugField(max_length=30, default="main", db_index=False)
    pack = models.ForeignKey(PackType, models.PROTECT, related_name="boxes")
    count = models.PositiveIntegerField(
        default=6, validators=[MinValueValidator(1), MaxValueValidator(limits.MAX_PACKS_IN_BOX)]
    )

    class Meta:
        ordering = ["position", "id"]
        verbose_name_plural = _("boxes")
        constraints = [models.UniqueConstraint(fields=["game", "slug"], name="one_box_per_slug")]

    def __str__(self) -> str:
        return self.name

    @property
    def on_sale(self) -> bool:
        return self.cost is not None and bool(self.pack.recipe_digest) and not self.retired
