"""The database applies each journal entry itself, and refuses any other change to what players hold.

On SQLite, a migration that rebuilds one of these tables must first drop the triggers, and then make them again.
"""

from typing import Any

from django.db import migrations

REASON = "CASE {0}.kind WHEN 'opening' THEN 'refund' ELSE {0}.kind END"


def apply_entry(each: str) -> str:
    return f"""
    INSERT INTO collecting_ledgerentry (wallet_id, currency, amount, balance, reason, source_id, note, created_at)
    SELECT NEW.wallet_id, key, CAST(value AS BIGINT), CAST(value AS BIGINT) + COALESCE(
            (SELECT balance FROM collecting_ledgerentry WHERE wallet_id = NEW.wallet_id AND currency = key ORDER BY id DESC LIMIT 1), 0),
        {REASON.format("NEW")}, NEW.source_id, NEW.note, NEW.at
    FROM {each}(NEW.currency);
    INSERT INTO collecting_holding (wallet_id, card_id, copies, entry_id)
    SELECT NEW.wallet_id, CAST(key AS BIGINT), CAST(value AS BIGINT) + COALESCE(
        (SELECT copies FROM collecting_holding WHERE wallet_id = NEW.wallet_id AND card_id = CAST(key AS BIGINT)), 0), NEW.id
    FROM {each}(NEW.cards) WHERE TRUE
    ON CONFLICT (wallet_id, card_id) DO UPDATE SET copies = excluded.copies, entry_id = excluded.entry_id;"""


def sealed_rules(amount: str) -> dict[str, str]:
    """Return when a new or a changed sealed pack is explained by its entry. `amount` reads a line of one."""
    quantity = f"CASE WHEN NEW.box_id IS NULL THEN {amount.format('packs', 'NEW.pack_type_id')} ELSE {amount.format('boxes', 'NEW.box_id')} END"
    in_entry = (
        "EXISTS (SELECT 1 FROM collecting_journalentry entry WHERE id = NEW.entry_id AND wallet_id = {} AND NEW.place < {} * "
        + quantity
        + ")"
    )
    arrives = f"NEW.opened_at IS NULL AND {in_entry.format('NEW.wallet_id', 1)}"
    leaves = f"(NEW.wallet_id IS NULL AND NEW.opened_at IS NULL OR NEW.wallet_id = OLD.wallet_id AND NEW.opened_at IS NOT NULL) AND {in_entry.format('OLD.wallet_id', -1)}"
    same_thing = "NEW.pack_type_id = OLD.pack_type_id AND COALESCE(NEW.box_id, 0) = COALESCE(OLD.box_id, 0) AND NEW.packs_inside = OLD.packs_inside"
    moves = f"OLD.opened_at IS NULL AND NEW.entry_id <> COALESCE(OLD.entry_id, 0) AND (OLD.wallet_id IS NULL AND {arrives} OR {leaves})"
    return {"new": f"COALESCE({arrives}, FALSE)", "changed": f"COALESCE({same_thing} AND {moves}, FALSE)"}


SEALED_COLUMNS = ("wallet_id", "opened_at", "pack_type_id", "box_id", "packs_inside", "entry_id", "place")
SEALED_REFUSAL = "Only the journal moves a sealed pack."
HOLDING_REFUSAL = "Only the journal changes a holding."


def postgresql() -> list[str]:
    sealed = sealed_rules("CAST(entry.{} ->> CAST({} AS TEXT) AS BIGINT)")
    changed = " OR ".join(f"NEW.{column} IS DISTINCT FROM OLD.{column}" for column in SEALED_COLUMNS)
    return [
        f"""CREATE FUNCTION cardgame_apply_entry() RETURNS trigger LANGUAGE plpgsql AS $$
        BEGIN {apply_entry("jsonb_each_text")} RETURN NULL; END $$""",
        *(
            f"""CREATE FUNCTION cardgame_check_{name}_sealed() RETURNS trigger LANGUAGE plpgsql AS $$
            BEGIN
                IF NOT {rule} THEN RAISE integrity_constraint_violation USING MESSAGE = '{SEALED_REFUSAL}'; END IF;
                RETURN NEW;
            END $$"""
            for name, rule in sealed.items()
        ),
        "CREATE TRIGGER journal_is_applied AFTER INSERT ON collecting_journalentry FOR EACH ROW EXECUTE FUNCTION cardgame_apply_entry()",
        """CREATE TRIGGER journal_is_append_only BEFORE UPDATE OR DELETE ON collecting_journalentry
        FOR EACH ROW EXECUTE FUNCTION cardgame_refuse('The journal is append-only.')""",
        """CREATE TRIGGER ledger_follows_journal BEFORE INSERT ON collecting_ledgerentry
        FOR EACH ROW WHEN (pg_trigger_depth() = 0) EXECUTE FUNCTION cardgame_refuse('Only the journal writes the ledger.')""",
        "DROP TRIGGER ledger_moves_balance ON collecting_ledgerentry",
        """CREATE TRIGGER ledger_moves_balance BEFORE INSERT ON collecting_ledgerentry
        FOR EACH ROW WHEN (NEW.currency = 'main') EXECUTE FUNCTION cardgame_move_balance()""",
        f"""CREATE TRIGGER holding_follows_journal BEFORE INSERT OR UPDATE OR DELETE ON collecting_holding
        FOR EACH ROW WHEN (pg_trigger_depth() = 0) EXECUTE FUNCTION cardgame_refuse('{HOLDING_REFUSAL}')""",
        "CREATE TRIGGER new_sealed_follows_journal BEFORE INSERT ON shop_sealed FOR EACH ROW EXECUTE FUNCTION cardgame_check_new_sealed()",
        f"CREATE TRIGGER sealed_follows_journal BEFORE UPDATE ON shop_sealed FOR EACH ROW WHEN ({changed}) EXECUTE FUNCTION cardgame_check_changed_sealed()",
        f"CREATE TRIGGER sealed_is_never_deleted BEFORE DELETE ON shop_sealed FOR EACH ROW EXECUTE FUNCTION cardgame_refuse('{SEALED_REFUSAL}')",
    ]


def sqlite() -> list[str]:
    amount = "json_extract(entry.{}, '$.\"' || {} || '\"')"
    sealed = sealed_rules(amount)
    changed = " OR ".join(f"NEW.{column} IS NOT OLD.{column}" for column in SEALED_COLUMNS)
    # SQLite cannot tell a trigger's writes from others, so each must name the entry that it follows from.
    copies = f"(SELECT {amount.format('cards', 'NEW.card_id')} FROM collecting_journalentry entry WHERE id = NEW.entry_id AND wallet_id = NEW.wallet_id)"
    paid = f"""(SELECT {amount.format("currency", "NEW.currency")} FROM collecting_journalentry entry WHERE wallet_id = NEW.wallet_id
        AND source_id = NEW.source_id AND kind IN (NEW.reason, 'opening') AND {REASON.format("entry")} = NEW.reason ORDER BY +id DESC)"""
    refusals = [
        (
            "journal_is_never_updated",
            "BEFORE UPDATE ON collecting_journalentry",
            "The journal is append-only.",
        ),
        (
            "journal_is_never_deleted",
            "BEFORE DELETE ON collecting_journalentry",
            "The journal is append-only.",
        ),
        (
            "ledger_follows_journal",
            f"BEFORE INSERT ON collecting_ledgerentry WHEN NEW.amount IS NOT {paid}",
            "Only the journal writes the ledger.",
        ),
        ("ledger_is_never_updated", "BEFORE UPDATE ON collecting_ledgerentry", "The ledger is append-only."),
        ("ledger_is_never_deleted", "BEFORE DELETE ON collecting_ledgerentry", "The ledger is append-only."),
        (
            "wallet_starts_empty",
            "BEFORE INSERT ON collecting_wallet WHEN NEW.balance <> 0",
            "A wallet starts empty.",
        ),
        (
            "balance_follows_ledger",
            """BEFORE UPDATE OF balance ON collecting_wallet WHEN NEW.balance <> COALESCE((SELECT balance FROM collecting_ledgerentry
            WHERE wallet_id = NEW.id AND currency = 'main' ORDER BY id DESC LIMIT 1), 0)""",
            "Only the ledger changes a balance.",
        ),
        (
            "new_holding_follows_journal",
            f"AFTER INSERT ON collecting_holding WHEN NEW.copies IS NOT {copies}",
            HOLDING_REFUSAL,
        ),
        (
            "holding_follows_journal",
            f"AFTER UPDATE ON collecting_holding WHEN NEW.entry_id <= OLD.entry_id OR NEW.copies - OLD.copies IS NOT {copies}",
            HOLDING_REFUSAL,
        ),
        ("holding_is_never_deleted", "BEFORE DELETE ON collecting_holding", HOLDING_REFUSAL),
        (
            "new_sealed_follows_journal",
            f"BEFORE INSERT ON shop_sealed WHEN NOT {sealed['new']}",
            SEALED_REFUSAL,
        ),
        (
            "sealed_follows_journal",
            f"BEFORE UPDATE ON shop_sealed WHEN ({changed}) AND NOT {sealed['changed']}",
            SEALED_REFUSAL,
        ),
        ("sealed_is_never_deleted", "BEFORE DELETE ON shop_sealed", SEALED_REFUSAL),
    ]
    return [
        f"CREATE TRIGGER journal_is_applied AFTER INSERT ON collecting_journalentry BEGIN {apply_entry('json_each')} END",
        """CREATE TRIGGER ledger_moves_balance AFTER INSERT ON collecting_ledgerentry WHEN NEW.currency = 'main' BEGIN
            SELECT RAISE(ABORT, 'A ledger entry must follow from the balance.')
            WHERE NEW.balance IS NOT (SELECT balance + NEW.amount FROM collecting_wallet WHERE id = NEW.wallet_id);
            UPDATE collecting_wallet SET balance = NEW.balance WHERE id = NEW.wallet_id;
        END""",
        *(
            f"CREATE TRIGGER {name} {when} BEGIN SELECT RAISE(ABORT, '{message}'); END"
            for name, when, message in refusals
        ),
    ]


def create_triggers(apps: Any, schema_editor: Any) -> None:
    for statement in postgresql() if schema_editor.connection.vendor == "postgresql" else sqlite():
        schema_editor.execute(statement, None)


class Migration(migrations.Migration):
    dependencies = [("shop", "0003_fill_the_journal")]
    operations = [migrations.RunPython(create_triggers)]
