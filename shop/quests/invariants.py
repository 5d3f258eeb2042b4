"""What the audit checks of quests."""

from collecting.journal.invariants import Invariant


def invariants() -> list[Invariant]:
    return [
        Invariant(
            "quests",
            "Only a finished quest has paid",
            """SELECT source_id, entry.wallet_id FROM collecting_journalentry entry
            JOIN shop_questprogress progress ON progress.id = source_id
            WHERE kind = 'quest' AND (done_at IS NULL OR paid_at IS NULL)""",
            "Quest progress {0} has paid wallet {1}, and is not marked as done and paid.",
        )
    ]
