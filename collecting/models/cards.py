from django.core.validators import MaxValueValidator
from django.db import models
from django.utils.translation import gettext_lazy as _

from boosters.exact import HUNDRED_PERCENT
from collecting.art.drawings import drawing_url
from collecting.models.fields import (
    AMOUNT,
    COLOUR,
    COPIES,
    Retirable,
    validate_ability,
    validate_attributes,
    validate_code,
    validate_drawing,
)
from collecting.models.games import Face, Game
from collecting.models.visibility import Releasable, ReleasableAndRetirable
from duel.stats import MAX_COST, MAX_POWER
from guards.images import PictureField


class Rarity(Retirable):
    class AppliesTo(models.TextChoices):
        BORDER = "border", _("Border")
        CARD = "card", _("Whole card")

    class Finish(models.TextChoices):
        NONE = "none", _("None")
        FOIL = "foil", _("Foil")
        HOLOGRAPHIC = "holographic", _("Holographic")

    class Reveal(models.TextChoices):
        NORMAL = "normal", _("Normal")
        SPECIAL = "special", _("Special")
        EPIC = "epic", _("Epic")

    game = models.ForeignKey(Game, models.CASCADE, related_name="rarities")
    position = models.PositiveIntegerField(default=0, editable=False)
    name = models.CharField(max_length=100)
    # In millionths of a percent, so that totals are exact.
    percent = models.PositiveBigIntegerField(
        default=0, validators=[MaxValueValidator(HUNDRED_PERCENT, _("A percentage is 100 at most."))]
    )
    colour = models.CharField(max_length=7, blank=True, validators=COLOUR)
    applies_to = models.CharField(max_length=10, choices=AppliesTo, default=AppliesTo.BORDER.value)
    sheen = models.BooleanField(_("metallic sheen"), default=False)
    finish = models.CharField(max_length=20, choices=Finish, default=Finish.NONE.value)
    fill_transparent = models.BooleanField(_("fill transparent bg"), default=False)
    reveal = models.CharField(_("reveal style"), max_length=10, choices=Reveal, default=Reveal.NORMAL.value)
    max_copies = models.PositiveIntegerField(
        null=True, blank=True, validators=COPIES, help_text=_("Empty: the game's maximum.")
    )
    refund = models.PositiveBigIntegerField(
        default=0, validators=AMOUNT, help_text=_("Paid for a copy past the maximum, or a scrapped one.")
    )
    craft_cost = models.PositiveBigIntegerField(
        null=True, blank=True, validators=AMOUNT, help_text=_("Empty: these cards cannot be crafted.")
    )

    class Meta:
        ordering = ["position", "id"]
        verbose_name_plural = _("rarities")
        constraints = [
            models.UniqueConstraint(
                fields=["game", "name"], condition=models.Q(retired=False), name="one_rarity_per_name"
            )
        ]

    def __str__(self) -> str:
        return self.name


class Card(ReleasableAndRetirable):
    class Kind(models.TextChoices):
        CARD = "card", _("Card")
        TOKEN = "token", _("Token")

    game = models.ForeignKey(Game, models.CASCADE, related_name="cards")
    position = models.PositiveIntegerField(default=0, editable=False)
    code = models.CharField(
        max_length=100, validators=[validate_code], help_text=_("Its identity; names may repeat.")
    )
    name = models.CharField(max_length=300)
    rarity = models.ForeignKey(Rarity, models.PROTECT, related_name="cards")
    set = models.CharField(max_length=200, blank=True)
    number = models.CharField(max_length=50, blank=True)
    style = models.CharField(max_length=100, blank=True, help_text=_("A rarity rule can name this."))
    kind = models.CharField(max_length=10, choices=Kind, default=Kind.CARD.value)
    type = models.CharField(max_length=200, blank=True)
    text = models.TextField(max_length=5000, blank=True)
    flavour = models.TextField(max_length=2000, blank=True)
    artist = models.CharField(max_length=200, blank=True)
    art = PictureField(blank=True)
    back_art = PictureField(_("second face"), blank=True, help_text=_("For a card with two faces."))
    # Where Fetch pictures gets the two.
    art_address = models.CharField(max_length=2000, blank=True)
    back_art_address = models.CharField(max_length=2000, blank=True)
    card_face = models.CharField(
        _("face"), max_length=10, choices=Face, blank=True, help_text=_("Empty: as the game's other cards.")
    )
    drawing = models.CharField(
        max_length=100, blank=True, validators=[validate_drawing], help_text=_("Drawn when there is no art.")
    )
    cost = models.PositiveIntegerField(null=True, blank=True, validators=[MaxValueValidator(MAX_COST)])
    power = models.PositiveIntegerField(null=True, blank=True, validators=[MaxValueValidator(MAX_POWER)])
    ability = models.CharField(max_length=30, blank=True, validators=[validate_ability])
    attributes = models.JSONField(
        default=dict,
        blank=True,
        validators=[validate_attributes],
        help_text=_("The game's own facts about the card, such as health or faction."),
    )

    variant_of = models.ForeignKey("self", models.SET_NULL, null=True, blank=True, related_name="variants")
    variant = models.CharField(max_length=100, blank=True, help_text=_("What sets it apart, such as Foil."))
    finish = models.CharField(
        max_length=20, choices=Rarity.Finish, blank=True, help_text=_("Empty: its rarity's.")
    )
    max_copies = models.PositiveIntegerField(
        null=True, blank=True, validators=COPIES, help_text=_("Empty: its rarity's.")
    )
    refund = models.PositiveBigIntegerField(
        null=True, blank=True, validators=AMOUNT, help_text=_("Empty: its rarity's.")
    )
    craft_cost = models.PositiveBigIntegerField(
        null=True, blank=True, validators=AMOUNT, help_text=_("Empty: its rarity's.")
    )

    class Meta:
        ordering = ["position", "id"]
        constraints = [models.UniqueConstraint(fields=["game", "code"], name="one_card_per_code")]
        indexes = [models.Index(fields=["game", "position"])]

    def __str__(self) -> str:
        return self.name

    @property
    def art_url(self) -> str:
        return self.art.url or drawing_url(self.drawing, self.base_code, f"{self.name} {self.type}")

    @property
    def base_code(self) -> str:
        """Return the code that seeds the card's drawing and duel figures: a variant's are its base's."""
        return self.variant_of.code if self.variant_of else self.code


class Deck(Releasable):
    """One of the creator's decks or token stacks, which a pack's tier can draw from."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="decks")
    position = models.PositiveIntegerField(default=0, editable=False)
    code = models.CharField(max_length=100, validators=[validate_code])
    name = models.CharField(max_length=200)
    cards = models.JSONField(default=dict, blank=True, help_text="{card code: copies}")

    class Meta:
        ordering = ["position", "id"]
        constraints = [models.UniqueConstraint(fields=["game", "code"], name="one_deck_per_code")]

    def __str__(self) -> str:
        return self.name
