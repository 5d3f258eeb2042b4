"""What the audit checks of trades: an open one holds just what left its maker, and an ended one nothing."""

from django.db import connection

from collecting.journal.invariants import Invariant, differences, lines
from shop.trading.models import BETWEEN_PLAYERS

HELD = """FROM shop_trade trade JOIN shop_trade_held held ON held.trade_id = trade.id
    JOIN shop_sealed sealed ON sealed.id = held.sealed_id WHERE status = 'open'"""


def invariants() -> list[Invariant]:
    postgresql = connection.vendor == "postgresql"
    currency = "jsonb_each_text(give -> 'currency')" if postgresql else "json_each(give, '$.currency')"
    held = [
        f"""SELECT trade.id, 'currency' AS part, key, CAST(value AS BIGINT)
        FROM shop_trade trade, {currency} WHERE status = 'open'""",
        """SELECT trade_id, 'cards' AS part, CAST(card_id AS TEXT), copies FROM shop_tradecard
        JOIN shop_trade trade ON trade.id = trade_id WHERE given AND status = 'open'""",
        f"""SELECT trade.id, CASE WHEN box_id IS NULL THEN 'packs' ELSE 'boxes' END AS part,
        CAST(COALESCE(box_id, pack_type_id) AS TEXT), 1 {HELD} AND sealed.wallet_id IS NULL""",
    ]
    left = [
        f"""SELECT source_id, '{part}' AS part, CAST(thing AS TEXT), -amount FROM {lines(part)}
        WHERE kind IN {BETWEEN_PLAYERS}"""
        for part in ("currency", "cards", "packs", "boxes")
    ]
    return [
        Invariant(
            "trades",
            "Open trades hold exactly what left their makers, and ended ones made and lost nothing",
            differences("trade, part, thing", held, left),
            "Trade {0} holds {3} of {1} {2}, and the journal has {4} missing from wallets.",
        )
    ]
