"""Runs every check on one snapshot, so the audit passes under live traffic too."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import islice

from django.db import connection

from boosters.receipts import replay
from boosters.recipe import digest_of
from collecting.models import JournalEntry, LedgerEntry, StoredRecipe, Wallet
from guards import sql
from matches.models import Match
from matches.rewards import all_pending
from operations.audit.invariants import Invariant, invariants
from operations.snapshot import every_row, snapshot
from shop.models import Opening, Sealed

EXAMPLES = 10
REPLAYED = 1000
TRIGGERS = {
    "journal_is_applied",
    "ledger_follows_journal",
    "ledger_moves_balance",
    "wallet_starts_empty",
    "balance_follows_ledger",
    "new_sealed_follows_journal",
    "sealed_follows_journal",
    "sealed_is_never_deleted",
    "holding_follows_journal",
}
VENDOR_TRIGGERS = {
    "postgresql": {"journal_is_append_only", "ledger_is_append_only"},
    "sqlite": {
        "journal_is_never_updated",
        "journal_is_never_deleted",
        "ledger_is_never_updated",
        "ledger_is_never_deleted",
        "new_holding_follows_journal",
        "holding_is_never_deleted",
    },
}


@dataclass(frozen=True)
class Check:
    name: str
    promise: str
    faults: int
    examples: list[str]


@dataclass(frozen=True)
class Report:
    checks: list[Check]
    counts: dict[str, int]

    @property
    def broken(self) -> list[str]:
        return [check.name for check in self.checks if check.faults]


def audit(replayed: int | None = REPLAYED) -> Report:
    """Check every invariant, and deal the latest `replayed` openings again; None is all of them."""
    with snapshot():
        checks = [_run(invariant) for invariant in invariants()]
        which = "Each opening" if replayed is None else f"Each of the latest {replayed:,} openings"
        checks += [
            _collect("digests", "No stored recipe has changed", _changed_recipes()),
            _collect("deals", f"{which} deals the same cards again", _changed_deals(replayed)),
            _collect("triggers", "The database still guards the journal", _missing_triggers()),
        ]
        counts = {
            "wallets": Wallet.objects.count(),
            "journal_entries": JournalEntry.objects.count(),
            "ledger_entries": LedgerEntry.objects.count(),
            "sealed": Sealed.objects.filter(opened_at=None, wallet__isnull=False).count(),
            "openings": Opening.objects.count(),
            "matches": Match.objects.count(),
            "pending_rewards": all_pending().count(),
        }
    return Report(checks, counts)


def _run(invariant: Invariant) -> Check:
    # Materialised, or a planner that expects many faults picks a plan that is slow when there are none.
    rows = sql.run(
        f"WITH fault AS MATERIALIZED ({invariant.query})"
        f" SELECT *, COUNT(*) OVER () FROM fault LIMIT {EXAMPLES}"
    )
    examples = [invariant.fault.format(*row) for row in rows]
    return Check(invariant.name, invariant.promise, rows[0][-1] if rows else 0, examples)


def _collect(name: str, promise: str, faults: Iterable[str]) -> Check:
    examples = list(islice(rest := iter(faults), EXAMPLES))
    return Check(name, promise, len(examples) + sum(1 for _ in rest), examples)


def _changed_recipes() -> Iterator[str]:
    for digest in StoredRecipe.objects.values_list("digest", flat=True):  # one at a time: they can be large
        if digest_of(StoredRecipe.objects.get(digest=digest).body) != digest:
            yield f"Recipe {digest} no longer matches its hash."


def _changed_deals(latest: int | None) -> Iterator[str]:
    openings = Opening.objects.all()
    if latest is not None and (before := openings.order_by("-id").values_list("id")[latest : latest + 1]):
        openings = openings.filter(id__gt=before[0][0])
    columns = ("id", "recipe_digest", "sealed__secret_seed", "client_seed", "state", "cards")
    for pk, digest, server_seed, client_seed, state, cards in every_row(openings, *columns):
        try:
            dealt = replay(StoredRecipe.load(digest), server_seed, client_seed, state).cards
        except (StoredRecipe.DoesNotExist, ValueError, LookupError, TypeError):
            yield f"Opening {pk} cannot be dealt again."
        else:
            if [card.to_json() for card in dealt] != cards:
                yield f"Opening {pk} does not hold the cards that its seeds deal."


def _missing_triggers() -> Iterator[str]:
    working = sql.run(
        "SELECT tgname FROM pg_trigger WHERE tgenabled <> 'D'"
        if connection.vendor == "postgresql"
        else "SELECT name FROM sqlite_master WHERE type = 'trigger'"
    )
    for name in sorted((TRIGGERS | VENDOR_TRIGGERS[connection.vendor]) - {name for (name,) in working}):
        yield f"The trigger {name} is missing or switched off."
