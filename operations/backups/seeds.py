"""Keeps a restore from bringing back, sealed, a pack whose secret seed a receipt has since revealed."""

import secrets
from collections.abc import Collection, Iterator
from itertools import islice

from django.db import connection

from guards import sql
from operations.snapshot import ROWS_AT_ONCE

# Plain SQL, because the tables may be those of an earlier release.
RESEED = """WITH fresh (sealed, seed) AS (VALUES {rows})
    UPDATE shop_sealed SET secret_seed = seed FROM fresh WHERE id = sealed"""


def revealed_seeds() -> set[str]:
    """Return the start of each opened pack's seed, which is enough to know it again."""
    if "shop_sealed" not in connection.introspection.table_names():
        return set()
    return {start for _pk, start in _seeds("opened_at IS NOT NULL")}


def replace_seeds(revealed: Collection[str] | None) -> None:
    """Give a new seed to each sealed pack whose own is among these, or with None to all."""
    stale = (pk for pk, start in _seeds("opened_at IS NULL") if revealed is None or start in revealed)
    while rows := [(pk, secrets.token_hex(32)) for pk in islice(stale, ROWS_AT_ONCE)]:
        sql.run_with_rows(RESEED, rows)


def _seeds(where: str) -> Iterator[tuple[int, str]]:
    query = f"""SELECT id, SUBSTR(secret_seed, 1, 16) FROM shop_sealed
        WHERE id > %s AND box_id IS NULL AND {where} ORDER BY id LIMIT {ROWS_AT_ONCE}"""
    after = 0
    while rows := sql.run(query, [after]):
        yield from rows
        after = rows[-1][0]
