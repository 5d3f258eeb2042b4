"""What the audit checks of events: their entries, refunds, prizes and recipes."""

from django.db import connection

from collecting.journal.invariants import Invariant, paid_for


def invariants() -> list[Invariant]:
    each = "jsonb_each_text" if connection.vendor == "postgresql" else "json_each"
    fees = f"""SELECT entrant.id, wallet_id, '{{}}' AS reason, {{}} * CAST(value AS BIGINT)
        FROM matches_entrant entrant, {each}(entrant.paid)"""
    return [
        paid_for(
            "event_entries",
            "Each entry to an event was charged once, and refunded at most once",
            "'event_entry', 'event_refund'",
            f"{fees.format('event_entry', -1)} UNION ALL {fees.format('event_refund', 1)} WHERE refunded",
        ),
        Invariant(
            "event_refunds",
            "Whoever left before the start, or had their event cancelled, got their entry back",
            """SELECT entrant.id, tournament_id FROM matches_entrant entrant
            JOIN matches_tournament event ON event.id = tournament_id
            WHERE CAST(paid AS TEXT) <> '{}' AND refunded <> (withdrawn OR status = 'cancelled')""",
            "Entrant {0} of event {1} is owed a refund, or got one that was not due.",
        ),
        Invariant(
            "event_goods",
            "Prizes went only to those who won them, and cards only from events that let them be kept",
            """SELECT entry.id, kind FROM collecting_journalentry entry
            JOIN matches_entrant entrant ON entrant.id = source_id
            WHERE kind = 'event_prize' AND prize IS NULL
            UNION ALL SELECT entry.id, kind FROM collecting_journalentry entry
            JOIN matches_dealtpack pack ON pack.id = source_id
            JOIN matches_tournament event ON event.id = pack.tournament_id
            WHERE kind = 'event_cards' AND NOT (event.keep AND EXISTS (
                SELECT 1 FROM matches_entrant WHERE tournament_id = event.id AND seat = pack.seat
                AND wallet_id = entry.wallet_id AND NOT withdrawn))""",
            "Entry {0}, for {1}, was not due.",
        ),
        Invariant(
            "event_recipes",
            "The recipe of each pack that an event opened is kept",
            "SELECT recipe_digest FROM matches_dealtpack EXCEPT SELECT digest FROM collecting_storedrecipe",
            "Recipe {0} is missing.",
        ),
    ]
