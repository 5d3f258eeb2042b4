"""The admin's forms for variants."""

from typing import Any

from django import forms
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from collecting.editing.deleting import find_part
from collecting.editing.variants import inherit
from collecting.models import Card, Game, Rarity


class NewVariantsForm(forms.Form):
    set = forms.ChoiceField(label=_("Of"), required=False)
    variant = forms.CharField(label=_("Name"), initial="Foil", max_length=100)
    finish = forms.ChoiceField(label=_("Finish"), initial="foil", choices=Rarity.Finish.choices)
    chance = forms.DecimalField(
        label=_("Chance in packs, in percent"),
        required=False,
        initial=10,
        min_value=0,
        max_value=100,
        decimal_places=6,
        help_text=_("For each pack that deals these cards. Empty: leave the packs alone."),
    )
    price_factor = forms.IntegerField(
        label=_("Times the price"),
        initial=1,
        min_value=1,
        max_value=1000,
        help_text=_("Multiplies the refund and the craft cost."),
    )
    max_copies = forms.IntegerField(
        label=_("Maximum copies"), required=False, min_value=1, help_text=_("Empty: as its base card.")
    )

    def __init__(self, sets: list[str], data: Any) -> None:
        super().__init__(data, label_suffix="")
        field: Any = self.fields["set"]
        field.choices = [("", _("Every card")), *((name, name) for name in sets)]


class BaseCardField(forms.ModelChoiceField):  # type: ignore[type-arg]
    """A card of the game, typed as its code, since a list of them all could be very long."""

    widget = forms.TextInput

    def __init__(self, game: Game) -> None:
        super().__init__(
            Card.with_retired.filter(game=game),
            to_field_name="code",
            required=False,
            label=_("Variant of"),
            help_text=_("Its base card's code. Empty: it is a card of its own."),
            error_messages={"invalid_choice": _("The game has no card with that code.")},
        )

    def prepare_value(self, value: Any) -> Any:
        if isinstance(value, int) and self.queryset is not None:  # a model form's first value is the id
            value = self.queryset.filter(pk=value).first()
        return super().prepare_value(value)


def new_card(request: HttpRequest, game: Game) -> Card:
    """Start the editor's new card: blank, or with ?variant_of=CODE as a variant of that card."""
    if not (code := request.GET.get("variant_of")):
        return Card(rarity=game.rarities.all()[0])
    base = find_part(game, "card", code)
    return inherit(Card(game=game, variant_of=base.variant_of or base, variant=str(_("Alternate art"))), base)
