from typing import Any

from django.db import models
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from collecting.models.cards import Card
from collecting.models.fields import SHARED_ROW
from collecting.models.games import Game
from collecting.models.journal import KINDS, MAIN


class Wallet(models.Model):
    """A player in a game. Whatever changes their coins, packs or cards first locks this row."""

    game = models.ForeignKey(Game, **SHARED_ROW)
    user = models.ForeignKey(User, models.PROTECT, related_name="wallets", db_index=False)
    # Of the main currency. Only a ledger entry can change this; the database's triggers see to it.
    balance = models.PositiveBigIntegerField(default=0, editable=False)
    pity = models.JSONField(default=dict, editable=False, help_text="{pity key: [dry packs, has hit]}")
    entered = models.BooleanField(
        db_default=True, editable=False, help_text="Whether the player has come to the published game."
    )
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "game"], name="one_wallet_per_player")]


def ledger_reasons() -> dict[str, Any]:
    """Return the label of every reason that a ledger entry can have: the journal's kinds."""
    return {code: kind.label for code, kind in KINDS.items()} | dict(LedgerEntry.Reason.choices)


class LedgerEntry(models.Model):
    """A journal entry's change to one currency, with the balance after it. A trigger writes it."""

    class Reason(models.TextChoices):
        STARTING_BALANCE = "starting_balance", _("Starting balance")
        REWARD = "reward", _("Match reward")
        GRANT = "grant", _("Grant")
        PURCHASE = "purchase", _("Purchase")
        REFUND = "refund", _("Refund for copies past the maximum")
        SCRAP = "scrap", _("Scrapped")
        CRAFT = "craft", _("Crafted")

    wallet = models.ForeignKey(Wallet, models.PROTECT, related_name="ledger", db_index=False)
    currency = models.CharField(max_length=30, db_default=MAIN)
    amount = models.BigIntegerField()
    balance = models.PositiveBigIntegerField(help_text="After this entry.")
    reason = models.CharField(max_length=20, choices=ledger_reasons)
    source_id = models.BigIntegerField(help_text="As in the journal.")
    note = models.TextField(blank=True)
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        verbose_name_plural = _("ledger entries")
        indexes = [models.Index(fields=["wallet", "currency", "id"])]
        constraints = [
            models.UniqueConstraint(
                fields=["reason", "source_id", "wallet", "currency"], name="one_ledger_entry_per_cause"
            )
        ]


class Holding(models.Model):
    """How many copies of a card a player has. The row stays when that falls to nought."""

    wallet = models.ForeignKey(Wallet, models.PROTECT, related_name="holdings", db_index=False)
    card = models.ForeignKey(Card, **SHARED_ROW)
    copies = models.PositiveBigIntegerField()
    entry_id = models.BigIntegerField(null=True, editable=False, help_text="The journal entry last applied.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["wallet", "card"], name="one_holding_per_card")]


class Wish(models.Model):
    wallet = models.ForeignKey(Wallet, models.CASCADE, related_name="wishes", db_index=False)
    card = models.ForeignKey(Card, **SHARED_ROW)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["wallet", "card"], name="one_wish_per_card")]


class PlayerDeck(models.Model):
    """A deck from the Deck Builder. It is stored as built, and judged against the rules of the day."""

    wallet = models.ForeignKey(Wallet, models.CASCADE, related_name="decks")
    name = models.CharField(max_length=100)
    cards = models.JSONField(default=dict, blank=True, help_text="{card code: copies}")
    sideboard = models.JSONField(default=dict, blank=True, help_text="{card code: copies}")
    updated_at = models.DateTimeField(auto_now=True)

    def __str__(self) -> str:
        return self.name
