"""What the audit checks of the feeds."""

from collecting.journal.invariants import Invariant


def invariants() -> list[Invariant]:
    return [
        Invariant(
            "feeds",
            "Each game's feed has every event that it has numbered and not yet swept",
            """SELECT * FROM (
                SELECT game_id, numbered - swept AS due, (SELECT COUNT(*) FROM collecting_gameevent event
                    WHERE event.game_id = feed.game_id AND number > swept AND number <= numbered) AS kept
                FROM collecting_feed feed) feeds
            WHERE due <> kept""",
            "The feed of game {0} should have {1} events, and has {2}.",
        ),
        Invariant(
            "events",
            "No journal entry has two events",
            """SELECT entry_id, COUNT(*) FROM collecting_gameevent WHERE entry_id IS NOT NULL
            GROUP BY entry_id HAVING COUNT(*) > 1""",
            "Journal entry {0} has {1} events.",
        ),
    ]
