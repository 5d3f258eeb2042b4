"""What the audit checks of the journal, and the parts from which a feature builds its own checks.

The audit runs `invariants()` of every module named `invariants.py`. Each is one query for the rows that
break it, and runs on SQLite and on PostgreSQL.
"""

from typing import NamedTuple

from django.apps import apps
from django.db import connection

from collecting.models.journal import KINDS


class Invariant(NamedTuple):
    name: str
    promise: str
    query: str
    fault: str  # formatted with a row of the query


def differences(keys: str, expected: list[str], found: list[str]) -> str:
    """Return a query for the keys at which two sets of (keys..., amount) rows add up differently."""
    sides = [f"SELECT *, 1 FROM ({query}) side" for query in expected]
    sides += [f"SELECT *, -1 FROM ({query}) side" for query in found]
    return f"""
        WITH tally ({keys}, amount, sign) AS ({" UNION ALL ".join(sides)})
        SELECT {keys}, SUM(CASE sign WHEN 1 THEN amount ELSE 0 END),
            SUM(CASE sign WHEN 1 THEN 0 ELSE amount END)
        FROM tally GROUP BY {keys} HAVING SUM(amount * sign) <> 0"""


def lines(part: str) -> str:
    """Return a table of the journal's lines of "currency", "cards", "packs" or "boxes".

    Its columns are entry_id, wallet_id, kind, source_id, thing (a currency's code, else an id) and amount.
    """
    each = "jsonb_each_text" if connection.vendor == "postgresql" else "json_each"
    thing = "key" if part == "currency" else "CAST(key AS BIGINT)"
    return f"""(SELECT entry.id AS entry_id, wallet_id, kind, source_id, {thing} AS thing,
        CAST(value AS BIGINT) AS amount FROM collecting_journalentry entry, {each}(entry.{part})) line"""


def paid_for(name: str, promise: str, kinds: str, sources: str, only: str = "TRUE") -> Invariant:
    """Check the currency that entries of these kinds moved. `sources` gives (id, wallet, kind, amount)."""
    paid = f"""SELECT source_id, wallet_id, kind, amount FROM {lines("currency")}
        WHERE kind IN ({kinds}) AND {only}"""
    return Invariant(
        name,
        promise,
        differences("source, wallet, kind", [sources], [paid]),
        "Wallet {1} should have {3} in its journal for {2} {0}, and has {4}.",
    )


def invariants() -> list[Invariant]:
    return [*_currency(), _causes(), *_holdings()]


def _currency() -> list[Invariant]:
    return [
        Invariant(
            "balances",
            "Each balance is the sum of its ledger",
            differences(
                "wallet",
                ["SELECT wallet_id, amount FROM collecting_ledgerentry WHERE currency = 'main'"],
                ["SELECT id, balance FROM collecting_wallet"],
            ),
            "The ledger of wallet {0} adds up to {1}, and its balance is {2}.",
        ),
        Invariant(
            "ledger",
            "Each ledger entry follows from the one before",
            """SELECT * FROM (
                SELECT id, wallet_id, balance,
                    amount + COALESCE(LAG(balance) OVER (PARTITION BY wallet_id, currency ORDER BY id), 0)
                    AS due
                FROM collecting_ledgerentry) entry
            WHERE balance <> due OR balance < 0""",
            "Entry {0} leaves wallet {1} with {2}, where the entry before leads to {3}.",
        ),
        Invariant(
            "journal",
            "The ledger holds exactly the currency that the journal moved",
            differences(
                "wallet, reason, source, currency",
                [
                    f"""SELECT wallet_id, CASE kind WHEN 'opening' THEN 'refund' ELSE kind END,
                    source_id, thing, amount FROM {lines("currency")}"""
                ],
                ["SELECT wallet_id, reason, source_id, currency, amount FROM collecting_ledgerentry"],
            ),
            "For {1} {2}, the journal gives wallet {0} {4} of {3}, and the ledger {5}.",
        ),
    ]


def _causes() -> Invariant:
    found = []
    for code, kind in KINDS.items():
        known = f"kind = '{code}'"
        if kind.source:
            model = apps.get_model(kind.source)
            same_wallet = f"AND cause.{kind.wallet_column} = entry.wallet_id" if kind.wallet_column else ""
            cause = f"SELECT 1 FROM {model._meta.db_table} cause WHERE cause.id = entry.source_id"
            known += f" AND EXISTS ({cause} {same_wallet})"
        found.append(f"({known})")
    return Invariant(
        "reasons",
        "Each journal entry has a cause on record",
        f"""SELECT id, wallet_id, kind, source_id FROM collecting_journalentry entry
        WHERE NOT ({" OR ".join(found)})""",
        "Entry {0} of wallet {1}, for {2} {3}, stands for nothing.",
    )


def _holdings() -> list[Invariant]:
    # These columns have no foreign key in the database: see SHARED_ROW.
    strays = " UNION ALL ".join(
        f"""SELECT DISTINCT wallet.id, '{noun}', item.{column} FROM {table} item
        JOIN collecting_wallet wallet ON wallet.id = item.wallet_id
        LEFT JOIN {parts} part ON part.id = item.{column} AND part.game_id = wallet.game_id
        WHERE part.id IS NULL AND item.{column} IS NOT NULL"""
        for noun, table, column, parts in (
            ("card", "collecting_holding", "card_id", "collecting_card"),
            ("pack type", "shop_sealed", "pack_type_id", "collecting_packtype"),
            ("box", "shop_sealed", "box_id", "collecting_box"),
            ("match", "matches_reward", "match_id", "matches_match"),
        )
    )
    return [
        Invariant(
            "holdings",
            "Each holding follows from the journal",
            differences(
                "wallet, card",
                [f"SELECT wallet_id, thing, amount FROM {lines('cards')}"],
                ["SELECT wallet_id, card_id, copies FROM collecting_holding"],
            ),
            "Wallet {0} should hold {2} of card {1}, and holds {3}.",
        ),
        Invariant(
            "unopened",
            "Each player's sealed packs and boxes follow from the journal",
            differences(
                "wallet, noun, product",
                [
                    f"SELECT wallet_id, 'pack type' AS noun, thing, amount FROM {lines('packs')}",
                    f"SELECT wallet_id, 'box' AS noun, thing, amount FROM {lines('boxes')}",
                ],
                [
                    """SELECT wallet_id, CASE WHEN box_id IS NULL THEN 'pack type' ELSE 'box' END AS noun,
                        COALESCE(box_id, pack_type_id) AS product, 1
                    FROM shop_sealed WHERE wallet_id IS NOT NULL AND opened_at IS NULL"""
                ],
            ),
            "Wallet {0} should hold {3} of {1} {2}, and holds {4}.",
        ),
        Invariant(
            "games",
            "Nothing in a wallet comes from another game",
            strays,
            "Wallet {0} has {1} {2}, which is not of its game.",
        ),
    ]
