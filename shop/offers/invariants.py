"""What the audit checks of offers."""

from collecting.journal.invariants import Invariant


def invariants() -> list[Invariant]:
    return [
        Invariant(
            "offers",
            "Each numbered purchase of an offer follows on from those before it",
            """SELECT * FROM (
                SELECT id, number,
                    1 + SUM(quantity) OVER (PARTITION BY offer_id ORDER BY id) - quantity AS due
                FROM shop_offerpurchase) purchase
            WHERE number <> due""",
            "Purchase {0} of an offer has the number {1}, and should have {2}.",
        )
    ]
