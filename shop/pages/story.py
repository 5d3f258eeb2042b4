"""A player's journal, arranged for the wallet page."""

from collections.abc import Sequence
from typing import NamedTuple

from django.db.models import QuerySet

from collecting.journal.currencies import currency_named
from collecting.journal.goods import Goods
from collecting.journal.history import changes_in
from collecting.models import Currency, Game, JournalEntry, Wallet
from shop.models import CRAFT, OPENING, PURCHASE, SCRAP

NOTE_REPEATS_GOODS = (PURCHASE, CRAFT, SCRAP, OPENING)


class Payment(NamedTuple):
    currency: Currency
    amount: int
    balance: int | None  # afterwards


class StoryLine(NamedTuple):
    entry: JournalEntry
    note: str
    goods: Goods  # all but currency
    payments: list[Payment]


def entries_showing(wallet: Wallet, show: str) -> QuerySet[JournalEntry]:
    """Return the entries that moved "cards", "packs" or "currency:CODE", or else all, newest first."""
    entries = wallet.journal.order_by("-id")
    if show == "cards":
        return entries.exclude(cards={})
    if show == "packs":
        return entries.exclude(packs={}, boxes={})
    if show.startswith("currency:"):
        return entries.filter(currency__has_key=show.removeprefix("currency:"))
    return entries


def story_of(game: Game, wallet: Wallet, entries: Sequence[JournalEntry]) -> list[StoryLine]:
    """Give each entry its goods, and each amount of currency the balance that it left."""
    paid = [entry for entry in entries if entry.currency]
    ledger = wallet.ledger.filter(
        reason__in={_ledger_reason(entry) for entry in paid},
        source_id__in={entry.source_id for entry in paid},
    )
    after = {row[:3]: row[3] for row in ledger.values_list("reason", "source_id", "currency", "balance")}
    lines = []
    for entry, goods in zip(entries, changes_in(game, entries), strict=True):
        payments = [
            Payment(
                currency_named(game, code), amount, after.get((_ledger_reason(entry), entry.source_id, code))
            )
            for code, amount in goods.pop("currency", {}).items()
        ]
        note = "" if goods and entry.kind in NOTE_REPEATS_GOODS else entry.note
        lines.append(StoryLine(entry, note, goods, payments))
    return lines


def _ledger_reason(entry: JournalEntry) -> str:
    return "refund" if entry.kind == OPENING else entry.kind
