"""What the audit checks of matches and their rewards."""

from collecting.journal.invariants import Invariant, paid_for


def invariants() -> list[Invariant]:
    return [
        paid_for(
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
