"""What the audit checks of purchases, grants, openings and crafts: each moved just what its record says."""

from django.db import connection

from collecting.journal.invariants import Invariant, differences, lines, paid_for

# A grant of goods has no other record of what its decks and refunds came to.
PLAIN_GRANT = "source_id NOT IN (SELECT id FROM shop_grant WHERE goods IS NOT NULL)"
OF_THE_SHOP = f"""(kind IN ('purchase', 'opening', 'unboxing', 'craft', 'scrap')
    OR kind = 'grant' AND {PLAIN_GRANT})"""


def invariants() -> list[Invariant]:
    return [*_currency(), *_packs(), _cards()]


def _dealt_cards() -> str:
    """Return a table with one row for each card of each opening."""
    if connection.vendor == "postgresql":
        return """(SELECT opening.id, wallet_id, card.* FROM shop_opening opening,
            jsonb_to_recordset(opening.cards) AS card (code text, mark text, refund bigint)) dealt"""
    return """(SELECT opening.id, wallet_id, json_extract(value, '$.code') AS code,
        json_extract(value, '$.mark') AS mark, json_extract(value, '$.refund') AS refund
        FROM shop_opening opening, json_each(opening.cards)) dealt"""


def _currency() -> list[Invariant]:
    return [
        paid_for(
            "purchases",
            "Each purchase was charged once, at its price",
            "'purchase'",
            "SELECT id, wallet_id, 'purchase' AS reason, -cost * quantity FROM shop_purchase",
        ),
        paid_for(
            "grants",
            "Each grant of currency was paid once",
            "'grant'",
            "SELECT id, wallet_id, 'grant' AS reason, currency FROM shop_grant WHERE goods IS NULL",
            only=PLAIN_GRANT,
        ),
        paid_for(
            "refunds",
            "Each copy past the maximum was refunded once",
            "'opening'",
            f"""SELECT id, wallet_id, 'opening' AS reason, SUM(refund) FROM {_dealt_cards()}
            WHERE refund <> 0 GROUP BY id, wallet_id""",
        ),
        paid_for(
            "crafts",
            "Each craft was charged, and each scrapping paid, once",
            "'craft', 'scrap'",
            """SELECT id, wallet_id, CASE WHEN copies > 0 THEN 'craft' ELSE 'scrap' END, amount
            FROM shop_craft""",
        ),
    ]


def _packs() -> list[Invariant]:
    moved = "SELECT kind, source_id, wallet_id, {} AS is_box, thing, amount FROM {} WHERE " + OF_THE_SHOP
    product = "CASE WHEN box_id IS NULL THEN 0 ELSE 1 END, COALESCE(box_id, pack_type_id)"
    opened_boxes = "FROM shop_sealed WHERE box_id IS NOT NULL AND opened_at IS NOT NULL"
    return [
        Invariant(
            "sealed",
            "Each purchase, grant and opening moved exactly its packs",
            differences(
                "kind, source, wallet, is_box, product",
                [
                    f"SELECT 'purchase' AS kind, id, wallet_id, {product}, quantity FROM shop_purchase",
                    f"""SELECT 'grant' AS kind, id, wallet_id, {product}, quantity FROM shop_grant
                    WHERE pack_type_id IS NOT NULL""",
                    "SELECT 'opening' AS kind, id, wallet_id, 0, pack_type_id, -1 FROM shop_opening",
                    f"SELECT 'unboxing' AS kind, id, wallet_id, 1 AS is_box, box_id, -1 {opened_boxes}",
                    f"SELECT 'unboxing' AS kind, id, wallet_id, 0, pack_type_id, packs_inside {opened_boxes}",
                ],
                [moved.format(0, lines("packs")), moved.format(1, lines("boxes"))],
            ),
            "For {0} {1}, wallet {2} should have had {5} of pack type or box {4}, and had {6}.",
        ),
        Invariant(
            "openings",
            "Each pack is sealed, or was opened once by its owner",
            differences(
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


def _cards() -> Invariant:
    opened = f"""
        SELECT 'opening' AS kind, kept.id AS source, wallet_id, COALESCE(card.id, 0) AS card, copies
        FROM (SELECT id, wallet_id, code, COUNT(*) AS copies FROM {_dealt_cards()}
            WHERE mark IS NULL OR mark <> 'max' GROUP BY id, wallet_id, code) kept
        JOIN collecting_wallet wallet ON wallet.id = wallet_id
        LEFT JOIN collecting_card card ON card.game_id = wallet.game_id AND card.code = kept.code"""
    return Invariant(
        "cards",
        "Each opening, grant and craft moved exactly its cards",
        differences(
            "kind, source, wallet, card",
            [
                opened,
                """SELECT 'grant' AS kind, id, wallet_id, card_id, quantity FROM shop_grant
                WHERE card_id IS NOT NULL""",
                """SELECT CASE WHEN copies > 0 THEN 'craft' ELSE 'scrap' END AS kind, id, wallet_id, card_id,
                copies FROM shop_craft""",
            ],
            [f"SELECT kind, source_id, wallet_id, thing, amount FROM {lines('cards')} WHERE {OF_THE_SHOP}"],
        ),
        "For {0} {1}, wallet {2} should have had {4} of card {3}, and had {5}.",
    )
