"""Saves a game's further currencies."""

from collections.abc import Sequence

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from collecting.editing.edit import Edit
from collecting.journal.currencies import MAX_CURRENCIES
from collecting.models import MAIN, Currency
from guards.refusals import Invalid


def save_currencies(edit: Edit, currencies: Sequence[Currency]) -> None:
    """Make these the game's further currencies, in this order, matched by code.

    One that is left out is retired. Players keep their balance of it, which its code brings back.
    """
    codes = [currency.code for currency in currencies]
    if len(codes) > MAX_CURRENCIES:
        raise Invalid(_("A game has %d further currencies at most.") % MAX_CURRENCIES, "currencies")
    if len({MAIN, *codes}) <= len(codes):
        raise Invalid(_("Each currency needs a code of its own, other than “%s”.") % MAIN, "currencies")
    stored = {currency.code: currency for currency in Currency.with_retired.filter(game=edit.game)}
    for position, given in enumerate(currencies):
        _save(edit, given, stored.pop(given.code, None), position)
    for gone in stored.values():
        if not gone.retired:
            gone.retired = True
            gone.save(update_fields=["retired"])
            edit.note(_("Deleted the currency “%s”") % gone.name)


def save_currency(edit: Edit, currency: Currency) -> None:
    """Add one currency, last, or change the name and icon of one that the game has."""
    rows = {row.pk: row for row in edit.game.currencies.all()}
    if currency.pk in rows and rows[currency.pk].code != currency.code:
        raise Invalid(_("A code cannot change: prices and history know the currency by it."), "code")
    save_currencies(edit, list((rows | {currency.pk: currency}).values()))
    currency.pk = edit.game.currencies.get(code=currency.code).pk


def delete_currency(edit: Edit, currency: Currency) -> None:
    """Retire one currency. The edit is refused if a price or crafting still names it."""
    save_currencies(edit, list(edit.game.currencies.exclude(pk=currency.pk)))


def _save(edit: Edit, given: Currency, stored: Currency | None, position: int) -> None:
    row = Currency(pk=stored.pk if stored else None, game=edit.game, position=position)
    row.code, row.name, row.icon = given.code, given.name, given.icon
    try:
        row.clean_fields()
    except ValidationError as error:
        raise Invalid.of(error, _("In the currency “%s”") % row.code[:30]) from error
    row.save()
    if stored is None or stored.retired:
        edit.note(_("Added the currency “%s”") % row.name)
    elif (stored.name, stored.icon) != (row.name, row.icon):
        renamed = {"name": [stored.name, row.name]} if stored.name != row.name else None
        edit.note(_("Changed the currency “%s”") % row.name, renamed)
