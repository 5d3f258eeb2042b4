"""Builds the journal from the purchases, grants, openings and crafts that came before it.

The database does the work, a share of the wallets at a time, so memory does not grow with the site.
"""

import sys
from typing import Any

from django.db import migrations

SHARES = 20
NOTHING = "'{}'"


def entries_sql(postgresql: bool) -> str:
    """Return the statement that writes the entries of the wallets from %(low)s up to %(high)s."""
    empty = f"CAST({NOTHING} AS JSONB)" if postgresql else NOTHING
    make, gather = (
        ("jsonb_build_object", "jsonb_object_agg") if postgresql else ("json_object", "json_group_object")
    )
    dealt = (
        "jsonb_to_recordset(cause.cards) AS dealt (code text, mark text)"
        if postgresql
        else "(SELECT json_extract(value, '$.code') AS code, json_extract(value, '$.mark') AS mark FROM json_each(cause.cards))"
    )

    def line(thing: str, amount: str, when: str = "TRUE") -> str:
        return f"CASE WHEN {thing} IS NOT NULL AND {when} THEN {make}(CAST({thing} AS TEXT), {amount}) ELSE {empty} END"

    def of(
        table: str,
        kind: str,
        reason: str = "",
        *,
        at: str = "cause.created_at",
        by: str = "CAST(NULL AS BIGINT)",
        note: str = "''",
        cards: str = empty,
        packs: str = empty,
        boxes: str = empty,
        where: str = "TRUE",
    ) -> str:
        return f"""SELECT cause.wallet_id, {kind} AS kind, cause.id AS source_id, {by} AS by_id,
                COALESCE(paid.note, {note}) AS note, {at} AS at, {line("'main'", "paid.amount", "paid.id IS NOT NULL")} AS currency,
                {cards} AS cards, {packs} AS packs, {boxes} AS boxes
            FROM {table} cause LEFT JOIN collecting_ledgerentry paid
                ON paid.reason = {reason or kind} AND paid.source_id = cause.id AND paid.wallet_id = cause.wallet_id
            WHERE cause.wallet_id >= %(low)s AND cause.wallet_id < %(high)s AND {where}"""

    kept = f"""(SELECT COALESCE({gather}(CAST(card_id AS TEXT), copies), {empty}) FROM (
        SELECT COUNT(*) AS copies, (SELECT card.id FROM collecting_card card WHERE card.code = kept.code
            AND game_id = (SELECT game_id FROM collecting_wallet WHERE id = cause.wallet_id)) AS card_id
        FROM (SELECT code FROM {dealt} WHERE mark IS NULL OR mark <> 'max') kept GROUP BY kept.code
    ) counted WHERE card_id IS NOT NULL)"""
    products = {
        "packs": line("pack_type_id", "quantity", "box_id IS NULL"),
        "boxes": line("box_id", "quantity"),
    }
    explained = " OR ".join(
        f"reason IN ({reasons}) AND EXISTS (SELECT 1 FROM {table} cause WHERE cause.id = source_id AND cause.wallet_id = paid.wallet_id)"
        for reasons, table in (
            ("'purchase'", "shop_purchase"),
            ("'grant'", "shop_grant"),
            ("'refund'", "shop_opening"),
            ("'craft', 'scrap'", "shop_craft"),
        )
    )
    causes = [
        f"""SELECT wallet_id, reason AS kind, source_id, CAST(NULL AS BIGINT) AS by_id, note, created_at AS at,
            {make}('main', amount) AS currency, {empty} AS cards, {empty} AS packs, {empty} AS boxes
        FROM collecting_ledgerentry paid WHERE wallet_id >= %(low)s AND wallet_id < %(high)s AND NOT ({explained})""",
        of("shop_purchase", "'purchase'", **products),
        of(
            "shop_grant",
            "'grant'",
            by="by_id",
            note="cause.reason",
            cards=line("card_id", "quantity"),
            **products,
        ),
        of(
            "shop_opening",
            "'opening'",
            "'refund'",
            at="opened_at",
            note="pack_name",
            cards=kept,
            packs=line("pack_type_id", "-1"),
        ),
        of(
            "shop_sealed",
            "'unboxing'",
            at="opened_at",
            packs=line("pack_type_id", "packs_inside"),
            boxes=line("box_id", "-1"),
            where="box_id IS NOT NULL AND opened_at IS NOT NULL",
        ),
        of(
            "shop_craft",
            "CASE WHEN copies > 0 THEN 'craft' ELSE 'scrap' END",
            cards=line("card_id", "copies"),
        ),
    ]
    return f"""INSERT INTO collecting_journalentry (wallet_id, kind, source_id, by_id, note, at, currency, cards, packs, boxes)
        SELECT * FROM ({" UNION ALL ".join(causes)}) causes ORDER BY at, source_id"""


def count_differences(cursor: Any, postgresql: bool) -> int:
    """Count the balances, holdings and piles of sealed packs that the journal does not add up to."""
    each = "jsonb_each_text" if postgresql else "json_each"
    sealed = "FROM shop_sealed WHERE opened_at IS NULL"
    held = {
        "currency": "SELECT id, 'main', -balance FROM collecting_wallet",
        "cards": "SELECT wallet_id, CAST(card_id AS TEXT), -copies FROM collecting_holding",
        "packs": f"SELECT wallet_id, CAST(pack_type_id AS TEXT), -1 {sealed} AND box_id IS NULL",
        "boxes": f"SELECT wallet_id, CAST(box_id AS TEXT), -1 {sealed} AND box_id IS NOT NULL",
    }
    differences = 0
    for part, query in held.items():
        cursor.execute(f"""SELECT COUNT(*) FROM (SELECT 1 FROM (
            SELECT wallet_id, key, CAST(value AS BIGINT) AS amount FROM collecting_journalentry entry, {each}(entry.{part})
            UNION ALL {query}) sides GROUP BY wallet_id, key HAVING SUM(amount) <> 0) uneven""")
        differences += cursor.fetchone()[0]
    return differences


def fill(apps: Any, schema_editor: Any) -> None:
    postgresql = schema_editor.connection.vendor == "postgresql"
    with schema_editor.connection.cursor() as cursor:
        cursor.execute("SELECT MIN(id), MAX(id) FROM collecting_wallet")
        first, last = cursor.fetchone()
        if first is None:
            return
        if postgresql:
            # Deferred checks would pile up in memory, one for each entry, until the commit.
            cursor.execute("SET CONSTRAINTS ALL IMMEDIATE")
            cursor.execute("SET LOCAL jit = off")
        step = (last - first) // SHARES + 1
        for low in range(first, last + 1, step):
            cursor.execute(entries_sql(postgresql), {"low": low, "high": low + step})
            if step > 1:
                print(
                    f"Building the journal: {min(100, 100 * (low + step - first) // (last - first + 1))}%",
                    file=sys.stderr,
                )
        # Whoever has only ever been given things may not have come yet, and is still due the starting balance.
        cursor.execute("""UPDATE collecting_wallet SET entered = FALSE WHERE id IN (
            SELECT wallet_id FROM collecting_journalentry GROUP BY wallet_id
            HAVING SUM(CASE kind WHEN 'grant' THEN 0 ELSE 1 END) = 0)""")
        cursor.execute(
            "UPDATE collecting_holding SET entry_id = (SELECT MAX(id) FROM collecting_journalentry)"
        )
        if differences := count_differences(cursor, postgresql):
            # Stopping here would lock the operator out of a site that has a fault already.
            print(
                f"Warning: {differences} of the players' holdings do not follow from their history. They were left as they are; `audit` names them.",
                file=sys.stderr,
            )


class Migration(migrations.Migration):
    dependencies = [("shop", "0002_journal")]
    operations = [migrations.RunPython(fill)]
