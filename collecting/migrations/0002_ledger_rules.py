"""The database itself keeps each balance equal to its ledger.

SQLite drops a table's triggers when a migration rebuilds the table; such a migration must make them again.
"""

from typing import Any

from django.db import migrations

POSTGRESQL = [
    """CREATE FUNCTION cardgame_refuse() RETURNS trigger LANGUAGE plpgsql AS $$
    BEGIN RAISE integrity_constraint_violation USING MESSAGE = TG_ARGV[0]; END $$""",
    """CREATE FUNCTION cardgame_move_balance() RETURNS trigger LANGUAGE plpgsql AS $$
    BEGIN
        UPDATE collecting_wallet SET balance = NEW.balance
        WHERE id = NEW.wallet_id AND balance + NEW.amount = NEW.balance;
        IF NOT FOUND THEN
            RAISE integrity_constraint_violation USING MESSAGE = 'A ledger entry must follow from the balance.';
        END IF;
        RETURN NEW;
    END $$""",
    """CREATE TRIGGER ledger_moves_balance BEFORE INSERT ON collecting_ledgerentry
    FOR EACH ROW EXECUTE FUNCTION cardgame_move_balance()""",
    """CREATE TRIGGER ledger_is_append_only BEFORE UPDATE OR DELETE ON collecting_ledgerentry
    FOR EACH ROW EXECUTE FUNCTION cardgame_refuse('The ledger is append-only.')""",
    """CREATE TRIGGER wallet_starts_empty BEFORE INSERT ON collecting_wallet
    FOR EACH ROW WHEN (NEW.balance <> 0) EXECUTE FUNCTION cardgame_refuse('A wallet starts empty.')""",
    """CREATE TRIGGER balance_follows_ledger BEFORE UPDATE OF balance ON collecting_wallet
    FOR EACH ROW WHEN (NEW.balance <> OLD.balance AND pg_trigger_depth() = 0)
    EXECUTE FUNCTION cardgame_refuse('Only the ledger changes a balance.')""",
]
SQLITE = [
    """CREATE TRIGGER ledger_moves_balance AFTER INSERT ON collecting_ledgerentry BEGIN
        SELECT RAISE(ABORT, 'A ledger entry must follow from the balance.')
        WHERE NEW.balance IS NOT (SELECT balance + NEW.amount FROM collecting_wallet WHERE id = NEW.wallet_id);
        UPDATE collecting_wallet SET balance = NEW.balance WHERE id = NEW.wallet_id;
    END""",
    """CREATE TRIGGER ledger_is_never_updated BEFORE UPDATE ON collecting_ledgerentry
    BEGIN SELECT RAISE(ABORT, 'The ledger is append-only.'); END""",
    """CREATE TRIGGER ledger_is_never_deleted BEFORE DELETE ON collecting_ledgerentry
    BEGIN SELECT RAISE(ABORT, 'The ledger is append-only.'); END""",
    """CREATE TRIGGER wallet_starts_empty BEFORE INSERT ON collecting_wallet WHEN NEW.balance <> 0
    BEGIN SELECT RAISE(ABORT, 'A wallet starts empty.'); END""",
    """CREATE TRIGGER balance_follows_ledger BEFORE UPDATE OF balance ON collecting_wallet
    WHEN NEW.balance <> COALESCE(
        (SELECT balance FROM collecting_ledgerentry WHERE wallet_id = NEW.id ORDER BY id DESC LIMIT 1), 0)
    BEGIN SELECT RAISE(ABORT, 'Only the ledger changes a balance.'); END""",
]


def create_triggers(apps: Any, schema_editor: Any) -> None:
    for statement in POSTGRESQL if schema_editor.connection.vendor == "postgresql" else SQLITE:
        schema_editor.execute(statement)


class Migration(migrations.Migration):
    dependencies = [("collecting", "0001_initial")]
    operations = [migrations.RunPython(create_triggers)]
