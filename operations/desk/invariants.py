"""What the audit checks of removals and mass grants."""

from django.db import connection

from collecting.journal.invariants import Invariant, differences, lines

PARTS = ("currency", "cards", "packs", "boxes")


def invariants() -> list[Invariant]:
    return [
        Invariant(
            "removals",
            "Each reversal and removal took just what its record says",
            differences("removal, wallet, part", [*map(_recorded, PARTS)], [*map(_taken, PARTS)]),
            "Removal {0} should have taken {3} in {2} from wallet {1}, and took {4}.",
        ),
        Invariant(
            "shares",
            "A mass grant gave one grant to each player whom it counts",
            differences(
                "mass_grant",
                ["SELECT id, given FROM operations_massgrant"],
                [
                    """SELECT mass_grant_id, 1 FROM operations_share part
                    JOIN shop_grant gift ON gift.id = part.grant_id AND gift.wallet_id = part.wallet_id"""
                ],
            ),
            "Mass grant {0} counts {1} players, and gave to {2}.",
        ),
    ]


def _recorded(part: str) -> str:
    each = (
        "jsonb_each_text(taken -> '{}')" if connection.vendor == "postgresql" else "json_each(taken, '$.{}')"
    )
    return f"""SELECT removal.id, wallet_id, '{part}' AS part, CAST(value AS BIGINT)
        FROM operations_removal removal, {each.format(part)}"""


def _taken(part: str) -> str:
    return f"""SELECT source_id, wallet_id, '{part}' AS part, -amount FROM {lines(part)}
        WHERE kind IN ('reversal', 'removal')"""
