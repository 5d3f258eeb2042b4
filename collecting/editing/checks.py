"""What a game and its parts must be like to be saved."""

from collections import defaultdict
from collections.abc import Collection
from typing import Any

import pydantic
from django.core.exceptions import ValidationError
from django.db import models
from django.utils.text import Truncator
from django.utils.translation import gettext as _

from boosters.composition import Composition
from boosters.exact import HUNDRED_PERCENT, as_decimal
from boosters.validation import explain
from collecting.models import MAIN, Box, Card, Currency, Deck, Game, PackType, Rarity
from guards import limits
from guards.exact_json import dumps
from guards.refusals import Invalid

# The field that tells one part from another of its kind. For any other kind, it is the slug.
IDENTITY: dict[type[models.Model], str] = defaultdict(
    lambda: "slug", {Rarity: "name", Card: "code", Deck: "code", Currency: "code"}
)
MOST: dict[Any, int] = {
    Card: limits.MAX_CARDS,
    Rarity: limits.MAX_RARITIES,
    Deck: limits.MAX_DECKS,
    PackType: limits.MAX_PACK_TYPES,
    Box: limits.MAX_PACK_TYPES,
}


def title(row: Any) -> str:
    code = f" ({row.code})" if isinstance(row, Card | Deck) and row.code != row.name else ""
    return f"{row._meta.verbose_name} “{Truncator(row.name).chars(80)}”{code}"


def shown(row: models.Model, name: str) -> str:
    """Return a field's value as the log shows it."""
    value = getattr(row, name)
    if name == "percent":
        value = as_decimal(value)
    text = dumps(value) if isinstance(value, dict) else "" if value is None else str(value)
    return Truncator(text).chars(2000)


def check_fields(row: models.Model) -> None:
    """Run the checks that need no query, which bulk imports run on every row."""
    try:
        row.clean_fields(exclude={"game", "owner", "rarity", "pack", "variant_of"})
    except ValidationError as error:
        raise Invalid.of(error, _("In %s") % title(row)) from error


def check(row: Any, before: Any) -> None:
    if isinstance(row, PackType):
        row.composition = read_composition(row.name, row.composition).stored()
    check_fields(row)
    _check_identity(row, before)
    if isinstance(row, Card) and not Rarity.objects.filter(game=row.game, pk=row.rarity_id).exists():
        raise Invalid(_("The rarity of %s is not one of this game's.") % title(row), "rarity")
    if isinstance(row, Box) and not PackType.objects.filter(game=row.game, pk=row.pack_id).exists():
        raise Invalid(_("The pack in %s is not one of this game's.") % title(row), "pack")
    if isinstance(row, Deck):
        codes = set(row.game.cards.values_list("code", flat=True))
        check_deck(row, codes.union(before.cards) if before else codes)


def _check_identity(row: Any, before: Any) -> None:
    model, key = type(row), IDENTITY[type(row)]
    if before and key == "code" and before.code != row.code:
        raise Invalid(_("A code cannot change: packs, decks and history know %s by it.") % title(before), key)
    others = model._default_manager if model is Rarity else model._base_manager
    if model is not Game:
        others = others.filter(game=row.game)
    if twin := others.filter(**{key: getattr(row, key)}).exclude(pk=row.pk).first():
        taken = _("The %(key)s “%(value)s” is taken by another %(kind)s.")
        if getattr(twin, "retired", False):
            taken = _("The %(key)s “%(value)s” is kept for a deleted %(kind)s, which players may hold.")
        raise Invalid(taken % {"key": key, "value": getattr(row, key), "kind": model._meta.verbose_name}, key)


def check_deck(deck: Deck, codes: Collection[str]) -> None:
    if not isinstance(deck.cards, dict):
        raise Invalid(_("The cards of %s must be given as {code: copies}.") % title(deck), "cards")
    for code, copies in deck.cards.items():
        facts = {"deck": title(deck), "code": code, "copies": copies, "most": limits.MAX_COPIES_IN_STACK}
        if code not in codes:
            raise Invalid(_("In %(deck)s: the game has no card “%(code)s”.") % facts, "cards")
        if type(copies) is not int or not 0 < copies <= limits.MAX_COPIES_IN_STACK:
            raise Invalid(
                _("In %(deck)s: “%(code)s” has %(copies)s copies; give 1 to %(most)d.") % facts, "cards"
            )


def read_composition(pack_name: str, data: object) -> Composition:
    try:
        return Composition.model_validate(data)
    except pydantic.ValidationError as error:
        cause = explain(error, Composition, data)
        raise Invalid(
            _("Pack “%(name)s”: %(cause)s") % {"name": pack_name, "cause": cause}, "composition"
        ) from error


def check_game(game: Game) -> None:
    _check_currencies(game)
    for model in MOST:
        require_at_most(model, model.objects.filter(game=game).count())
    total = sum(game.rarities.values_list("percent", flat=True))
    if total != HUNDRED_PERCENT:
        raise Invalid(
            _("The rarities' percentages total %s; they must total exactly 100.") % f"{as_decimal(total):f}",
            "rarities",
        )


def _check_currencies(game: Game) -> None:
    """Refuse a price, or crafting, in a currency that the game lacks."""
    known = game.currencies.values("code")
    for model in (PackType, Box):
        priced = model.objects.filter(game=game).exclude(currency=MAIN)
        if row := priced.exclude(currency__in=known).first():
            detail = _("The game needs the currency “%(code)s”: the %(part)s is priced in it.")
            raise Invalid(detail % {"code": row.currency, "part": title(row)}, "currency")
    crafting = Game.with_retired.filter(pk=game.pk).exclude(craft_currency=MAIN)
    if code := crafting.exclude(craft_currency__in=known).values_list("craft_currency", flat=True).first():
        detail = _("The game needs the currency “%s”: refunds and crafting are in it.") % code
        raise Invalid(detail, "craft_currency")


def require_at_most(model: type[models.Model], count: int) -> None:
    if count > (most := MOST[model]):
        facts = {"most": most, "parts": model._meta.verbose_name_plural, "count": count}
        raise Invalid(_("A game may have %(most)d %(parts)s; this would make %(count)d.") % facts)
