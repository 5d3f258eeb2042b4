"""PostgreSQL planned these checks anew for each pack, which took ten times as long as running them."""

from typing import Any

from django.db import migrations


def plan_once(apps: Any, schema_editor: Any) -> None:
    if schema_editor.connection.vendor == "postgresql":
        for name in ("new", "changed"):
            # A plan that is kept must use the index, even if it was made while the journal was tiny.
            schema_editor.execute(
                f"ALTER FUNCTION cardgame_check_{name}_sealed()"
                " SET plan_cache_mode = force_generic_plan SET enable_seqscan = off"
            )


class Migration(migrations.Migration):
    dependencies = [("shop", "0009_trading")]
    operations = [migrations.RunPython(plan_once, migrations.RunPython.noop)]
