"""The forms with which a player hosts an event, and a creator hosts one or sets their rules."""

from collections import Counter
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from collecting.admin.goods import GoodsField
from collecting.display import game_cards
from collecting.journal.currencies import currencies_of
from collecting.models import Card, Game
from guards.limits import MAX_AMOUNT
from matches.tournaments import hosting, settings
from matches.tournaments.dealing import packs_to_host
from matches.tournaments.models import Format

PRIZE_PLACES = (_("First prize"), _("Second prize"), _("Third prize"), _("Fourth prize"))
LEAGUE = "league"


def _count(label: Any, most: int, least: int = 1, **options: Any) -> forms.IntegerField:
    return forms.IntegerField(label=label, min_value=least, max_value=most, **options)


class HostForm(forms.Form):
    """An event's terms. It has a number for each pack type, which says how many each seat gets."""

    format = forms.ChoiceField(
        label=_("Format"), choices=[*Format.choices, (LEAGUE, _("Sealed league"))], initial=Format.DRAFT
    )
    name = forms.CharField(label=_("Name"), required=False, max_length=hosting.MAX_NAME)
    seats = _count(_("Seats"), hosting.MAX_SEATS, hosting.MIN_SEATS, initial=8)
    pick_seconds = _count(
        _("Seconds for a pick"),
        hosting.MAX_PICK_SECONDS,
        required=False,
        initial=hosting.PICK_SECONDS,
        help_text=_("In a draft. Empty: no clock."),
    )
    weeks = _count(_("Weeks"), hosting.MAX_WEEKS, 2, required=False, initial=4, help_text=_("In a league."))
    weekly_pack = forms.ChoiceField(
        label=_("Each later week adds"), required=False, help_text=_("In a league.")
    )
    deck_size = _count(_("Cards in a deck"), settings.MAX_DECK_SIZE, required=False)
    rounds = _count(
        _("Rounds"), hosting.MAX_ROUNDS, required=False, help_text=_("Empty: enough to find a winner.")
    )
    listed = forms.BooleanField(label=_("List it, for any player to join"), required=False)

    def __init__(self, game: Game, data: Any) -> None:
        super().__init__(data, label_suffix="")
        self.game, self.pack_types = game, list(packs_to_host(game).exclude(recipe_digest=""))
        self.fields["deck_size"].initial = settings.rules_of(game).deck_size or game.deck_size
        weekly: Any = self.fields["weekly_pack"]
        weekly.choices = [(pack.slug, pack.name) for pack in self.pack_types]
        for place, pack in enumerate(self.pack_types):
            count = _count(pack.name, hosting.MAX_PACKS, 0, required=False, initial=0 if place else 3)
            self.fields[f"pack-{pack.slug}"] = count

    def pack_fields(self) -> list[tuple[Any, forms.BoundField]]:
        return [(pack, self[f"pack-{pack.slug}"]) for pack in self.pack_types]

    def clean(self) -> dict[str, Any]:
        counts = Counter(
            {pack.slug: self.cleaned_data.get(f"pack-{pack.slug}") or 0 for pack in self.pack_types}
        )
        if not 1 <= counts.total() <= hosting.MAX_PACKS:
            raise forms.ValidationError(_("Give each seat 1 to %d packs.") % hosting.MAX_PACKS)
        if self.cleaned_data.get("format") == LEAGUE and not self.cleaned_data.get("weeks"):
            self.add_error("weeks", _("Say how many weeks the league runs."))
        return self.cleaned_data | {"packs": list(counts.elements())}

    def terms(self) -> dict[str, Any]:
        """Return the arguments of `hosting.host`."""
        given = self.cleaned_data
        names = ("format", "name", "packs", "seats", "pick_seconds", "deck_size", "rounds", "listed")
        terms = {name: given[name] for name in names}
        if given["format"] == LEAGUE:
            weekly = [given["weekly_pack"]] if given["weekly_pack"] else []
            terms |= {"format": Format.SEALED, "weeks": given["weeks"], "weekly_packs": weekly}
        return terms


class CreatorsHostForm(HostForm):
    """The terms of an event that may charge an entry, give its cards and pay prizes."""

    seated = forms.BooleanField(label=_("Take a seat myself, free of charge"), required=False)
    keep = forms.BooleanField(label=_("Players keep their cards"), required=False)
    entry = _count(_("Entry"), MAX_AMOUNT, 0, required=False, help_text=_("Refunded if it is cancelled."))
    currency = forms.ChoiceField(label=_("Paid in"))

    def __init__(self, game: Game, data: Any) -> None:
        super().__init__(game, data)
        self.fields["listed"].initial = True
        currency: Any = self.fields["currency"]
        currency.choices = [(code, each.name) for code, each in currencies_of(game).items()]
        for place, label in enumerate(PRIZE_PLACES):
            self.fields[f"prize-{place}"] = GoodsField(game, label=label, required=False)

    def prize_fields(self) -> list[forms.BoundField]:
        return [self[f"prize-{place}"] for place in range(len(PRIZE_PLACES))]

    def terms(self) -> dict[str, Any]:
        given = self.cleaned_data
        prizes = [given[field.name] for field in self.prize_fields()]
        while prizes and not prizes[-1]:
            prizes.pop()
        entry = {given["currency"]: given["entry"]} if given["entry"] else {}
        return super().terms() | {
            "seated": given["seated"],
            "keep": given["keep"],
            "entry": entry,
            "prizes": prizes,
        }


class RulesForm(forms.Form):
    deck_size = _count(
        _("Cards in a deck"),
        settings.MAX_DECK_SIZE,
        required=False,
        help_text=_("Empty: the game's deck size."),
    )
    bot_attribute = forms.ChoiceField(
        label=_("Bots follow the attribute"),
        required=False,
        help_text=_("Such as colour or faction. A bot settles into two of its values."),
    )
    basic_cards = forms.CharField(
        label=_("Free basic cards"),
        required=False,
        max_length=10_000,
        widget=forms.Textarea({"rows": 5}),
        help_text=_("One name or code on each line. Any deck may hold any number of these."),
    )

    def __init__(self, game: Game, data: Any) -> None:
        rules, basics = settings.rules_of(game), "\n".join(settings.basic_cards_of(game))
        initial = {"deck_size": rules.deck_size, "bot_attribute": rules.bot_attribute, "basic_cards": basics}
        super().__init__(data, initial=initial)
        self.game = game
        names = {
            name for attributes in game.cards.values_list("attributes", flat=True) for name in attributes
        }
        attribute: Any = self.fields["bot_attribute"]
        attribute.choices = [("", _("None")), *((n, n) for n in sorted({*names, rules.bot_attribute} - {""}))]

    def clean_basic_cards(self) -> list[str]:
        faces = [face for face in game_cards(self.game).cards if face.kind == Card.Kind.CARD]
        by_name = {face.name.casefold(): face.code for face in reversed(faces)}
        codes = {face.code for face in faces}
        lines = [line.strip() for line in self.cleaned_data["basic_cards"].splitlines() if line.strip()]
        if len(lines) > settings.MAX_BASIC_CARDS:
            raise forms.ValidationError(_("Name %d basic cards at most.") % settings.MAX_BASIC_CARDS)
        return [line if line in codes else by_name.get(line.casefold(), line) for line in lines]
