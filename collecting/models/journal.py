"""The journal's entries, the kinds of cause that they have, and a game's further currencies."""

from typing import Any, NamedTuple

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from collecting.models.fields import SHARED_ROW, Retirable
from collecting.models.games import Game
from guards.images import PictureField

MAIN = "main"  # the code of a game's first currency, whose name and icon are the game's own fields
WALLET_CHANGED = "wallet.changed"  # the event of a kind that names none


class Kind(NamedTuple):
    label: Any
    source: str
    wallet_column: str
    event: str
    inbox: bool


KINDS: dict[str, Kind] = {}


def add_kind(
    code: str,
    label: Any,
    source: str = "",
    wallet_column: str = "wallet_id",
    *,
    event: str = WALLET_CHANGED,
    inbox: bool = False,
) -> str:
    """Declare a cause of entries, and return its code. Call it beside the model of the cause.

    `source` labels the model whose rows the entries' `source_id` names, and `wallet_column` is where such a
    row names the wallet, or empty if it serves several. The audit holds every entry to both.
    Each entry is an event of the type `event` in the game's feed and, with `inbox`, a notice to its player.
    """
    KINDS[code] = Kind(label, source, wallet_column, event, inbox)
    return code


STARTING_BALANCE = add_kind("starting_balance", _("Starting balance"), "collecting.Wallet", "id")
STARTING_TOP_UP = add_kind("starting_top_up", _("Starting balance"), "collecting.Wallet", "id")
REWARD = add_kind("reward", _("Match reward"), "matches.Reward", event="reward.paid")
ADJUSTMENT = add_kind("adjustment", _("Adjustment"))


class JournalEntry(models.Model):
    """All that one cause changed in one wallet. A transfer is the entries that share a kind and a source.

    The table is append-only. Its triggers apply each new entry to the ledger and the holdings.
    """

    wallet = models.ForeignKey("collecting.Wallet", models.PROTECT, related_name="journal", db_index=False)
    kind = models.CharField(max_length=20)
    source_id = models.BigIntegerField()
    by = models.ForeignKey(User, null=True, db_index=False, help_text="Who ordered it.", **SHARED_ROW)
    note = models.TextField(blank=True)
    at = models.DateTimeField(default=timezone.now)
    currency = models.JSONField(default=dict, help_text="{currency code: signed amount}")
    cards = models.JSONField(default=dict, help_text="{card id: signed copies}")
    packs = models.JSONField(default=dict, help_text="{pack type id: signed quantity}")
    boxes = models.JSONField(default=dict, help_text="{box id: signed quantity}")

    changes: Any  # the four lines as goods, where a reader has set it from `history.changes_in`

    class Meta:
        verbose_name_plural = _("journal entries")
        indexes = [models.Index(fields=["wallet", "id"])]
        constraints = [
            models.UniqueConstraint(fields=["kind", "source_id", "wallet"], name="one_entry_per_cause")
        ]

    @property
    def label(self) -> str:
        return str(KINDS[self.kind].label) if self.kind in KINDS else self.kind


class Currency(Retirable):
    """A currency besides the game's first. Prices and the journal name it by its code, which is fixed."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="currencies")
    position = models.PositiveIntegerField(default=0, editable=False)
    code = models.SlugField(max_length=30, db_index=False)
    name = models.CharField(max_length=50)
    icon = PictureField(blank=True, help_text=_("Without one, a plain coin is shown."))

    class Meta:
        ordering = ["position", "id"]
        verbose_name_plural = _("currencies")
        constraints = [models.UniqueConstraint(fields=["game", "code"], name="one_currency_per_code")]

    def __str__(self) -> str:
        return self.name
