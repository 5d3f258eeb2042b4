"""Each invariant is one query for the rows that break it. They run on SQLite and on PostgreSQL."""

from typing import NamedTuple

from django.db import connection


class Invariant(NamedTuple):
    name: str
    promise: str
    query: str
    fault: str  # formatted with a row of the query


def _differences(keys: str, expected: list[str], found: list[str]) -> str:
    """The keys for which two sets of (keys..., amount) rows add up differently: one pass, and no join."""
    sides = [f"SELECT *, 1 FROM ({query}) side" for query in expected]
    sides += [f"SELECT *, -1 FROM ({query}) side" for query in found]
    return f"""
        WITH tally ({keys}, amount, sign) AS ({" UNION ALL ".join(sides)})
        SELECT {keys}, SUM(CASE sign WHEN 1 THEN amount ELSE 0 END),
            SUM(CASE sign WHEN 1 THEN 0 ELSE amount END)
        FROM tally GROUP BY {keys} HAVING SUM(amount * sign) <> 0"""


def _paid_for(name: str, promise: str, reasons: str, sources: str) -> Invariant:
    """`sources` gives (id, wallet, reason, amount) for each entry that the ledger should have."""
    entries = (
        f"SELECT source_id, wallet_id, reason, amount FROM collecting_ledgerentry WHERE reason IN ({reasons})"
    )
    return Invariant(
        name,
        promise,
        _differences("source, wallet, reason", [sources], [entries]),
        "Wallet {1} should have {3} in its ledger for {2} {0}, and has {4}.",
    )


def _dealt_cards() -> str:
    """One row for each card of each opening."""
    if connection.vendor == "postgresql":
        return """(SELECT opening.id, wallet_id, card.* FROM shop_opening opening,
            jsonb_to_recordset(opening.cards) AS card (code text, mark text, refund bigint)) dealt"""
    return """(SELECT opening.id, wallet_id, json_extract(value, '$.code') AS code,
        json_extract(value, '$.mark') AS mark, json_extract(value, '$.refund') AS refund
        FROM shop_opening opening, json_each(opening.cards)) dealt"""


def invariants() -> list[Invariant]:
    return [*_money(), *_packs(), *_cards(), *_matches()]


def _money() -> list[Invariant]:
    return [
        Invariant(
            "balances",
            "Each balance is the sum of its ledger",
            _differences(
                "wallet",
                ["SELECT wallet_id, amount FROM collecting_ledgerentry"],
                ["SELECT id, balance FROM collecting_wallet"],
            ),
            "The ledger of wallet {0} adds up to {1}, and its balance is {2}.",
        ),
        Invariant(
            "ledger",
            "Each ledger entry follows from the one before",
            """SELECT * FROM (
                SELECT id, wallet_id, balance,
                    amount + COALESCE(LAG(balance) OVER (PARTITION BY wallet_id ORDER BY id), 0) AS due
                FROM collecting_ledgerentry) entry
            WHERE balance <> due OR balance < 0""",
            "Entry {0} leaves wallet {1} with {2}, where the entry before leads to {3}.",
        ),
        Invariant(
            "reasons",
            "Each ledger entry has a known reason, and a starting balance is paid once",
            """SELECT id, wallet_id, reason FROM collecting_ledgerentry
            WHERE reason NOT IN ('reward', 'grant', 'purchase', 'refund', 'scrap', 'craft')
                AND NOT (reason = 'starting_balance' AND source_id = wallet_id)""",
            "Entry {0} of wallet {1}, for “{2}”, stands for nothing.",
        ),
        _paid_for(
            "purchases",
            "Each purchase was charged once, at its price",
            "'purchase'",
            "SELECT id, wallet_id, 'purchase' AS reason, -cost * quantity FROM shop_purchase",
        ),
        _paid_for(
            "grants",
            "Each grant of currency was paid once",
            "'grant'",
            "SELECT id, wallet_id, 'grant' AS reason, currency FROM shop_grant",
        ),
        _paid_for(
            "refunds",
            "Each copy past the maximum was refunded once",
            "'refund'",
            f"""SELECT id, wallet_id, 'refund' AS reason, SUM(refund) FROM {_dealt_cards()}
            WHERE refund <> 0 GROUP BY id, wallet_id""",
        ),
        _paid_for(
            "crafts",
            "Each craft was charged, and each scrapping paid, once",
            "'craft', 'scrap'",
            """SELECT id, wallet_id, CASE WHEN copies > 0 THEN 'craft' ELSE 'scrap' END, amount
            FROM shop_craft""",
        ),
    ]


def _packs() -> list[Invariant]:
    product = "wallet_id, pack_type_id, COALESCE(box_id, 0)"
    return [
        Invariant(
            "sealed",
            "Each purchase, grant and opened box gave exactly its packs",
            _differences(
                "source, id, wallet, pack_type, box",
                [
                    f"SELECT 'Purchase' AS source, id, {product}, quantity FROM shop_purchase",
                    f"SELECT 'Grant', id, {product}, quantity FROM shop_grant WHERE card_id IS NULL",
                    """SELECT 'Box' AS source, id, wallet_id, pack_type_id, 0, packs_inside FROM shop_sealed
                    WHERE box_id IS NOT NULL AND opened_at IS NOT NULL""",
                ],
                [
                    f"""SELECT CASE WHEN purchase_id IS NOT NULL THEN 'Purchase'
                        WHEN grant_id IS NOT NULL THEN 'Grant' ELSE 'Box' END,
                    COALESCE(purchase_id, grant_id, from_box_id) AS id, {product}, 1 FROM shop_sealed"""
                ],
            ),
            "{0} {1} should have given wallet {2} {5} of pack type {3}, and gave {6}.",
        ),
        Invariant(
            "openings",
            "Each pack is sealed, or was opened once by its owner",
            _differences(
                "sealed, wallet, pack_type",
                [
                    """SELECT id, wallet_id, pack_type_id, 1 FROM shop_sealed
                    WHERE box_id IS NULL AND opened_at IS NOT NULL"""
                ],
                ["SELECT sealed_id, wallet_id, pack_type_id, 1 FROM shop_opening"],
            ),
            "Pack {0} should have {3} openings in wallet {1}, and has {4}.",
        ),
        Invariant(
            "recipes",
            "The recipe of each opening, pack type and version of the odds is kept",
            """SELECT recipe_digest FROM shop_opening UNION SELECT recipe_digest FROM collecting_oddsversion
            UNION SELECT recipe_digest FROM collecting_packtype WHERE recipe_digest <> ''
            EXCEPT SELECT digest FROM collecting_storedrecipe""",
            "Recipe {0} is missing.",
        ),
    ]


def _cards() -> list[Invariant]:
    opened = f"""
        SELECT wallet_id, COALESCE(card.id, 0), copies
        FROM (SELECT wallet_id, code, COUNT(*) AS copies FROM {_dealt_cards()}
            WHERE mark IS NULL OR mark <> 'max' GROUP BY wallet_id, code) kept
        JOIN collecting_wallet wallet ON wallet.id = wallet_id
        LEFT JOIN collecting_card card ON card.game_id = wallet.game_id AND card.code = kept.code"""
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
            "Each holding follows from openings, grants and crafting",
            _differences(
                "wallet, card",
                [
                    opened,
                    "SELECT wallet_id, card_id, quantity FROM shop_grant WHERE card_id IS NOT NULL",
                    "SELECT wallet_id, card_id, copies FROM shop_craft",
                ],
                ["SELECT wallet_id, card_id, copies FROM collecting_holding"],
            ),
            "Wallet {0} should hold {2} of card {1}, and holds {3}.",
        ),
        Invariant(
            "games",
            "Nothing in a wallet comes from another game",
            strays,
            "Wallet {0} has {1} {2}, which is not of its game.",
        ),
    ]


def _matches() -> list[Invariant]:
    return [
        _paid_for(
            "rewards",
            "Each reward is pending, or was paid once",
            "'reward'",
            "SELECT id, wallet_id, 'reward' AS reason, amount FROM matches_reward WHERE status <> 'pending'",
        ),
        Invariant(
            "matches",
            "Each finished duel has its match, and each match its rewards",
            """SELECT 'Duel', CAST(id AS TEXT) FROM matches_duel
            WHERE status = 'finished' AND match_id IS NULL
            UNION ALL SELECT 'Match', CAST(id AS TEXT) FROM matches_match ended
            WHERE NOT EXISTS (SELECT 1 FROM matches_reward WHERE match_id = ended.id)""",
            "{0} {1} ended, and its rewards are not on record.",
        ),
    ]
