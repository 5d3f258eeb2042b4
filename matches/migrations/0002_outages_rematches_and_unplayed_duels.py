import django.db.models.deletion
from django.apps.registry import Apps
from django.db import migrations, models


def count_the_upgrade_as_an_outage(apps: Apps, schema_editor: object) -> None:
    """Start the record at the last request from a duel that is still open."""
    seats = apps.get_model("matches", "Seat").objects.filter(taken=True)
    if last := seats.aggregate(last=models.Max("seen_at"))["last"]:
        apps.get_model("matches", "Uptime").objects.create(since=last, until=last)


class Migration(migrations.Migration):
    dependencies = [
        ("matches", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Uptime",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("since", models.DateTimeField()),
                ("until", models.DateTimeField()),
            ],
        ),
        migrations.AddField(
            model_name="duel",
            name="held",
            field=models.BooleanField(
                default=False, help_text="No clock runs until both players are at the board."
            ),
        ),
        migrations.AddField(
            model_name="duel",
            name="rematch_of",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="rematches",
                to="matches.duel",
            ),
        ),
        migrations.AddField(
            model_name="reward",
            name="unplayed",
            field=models.CharField(
                blank=True,
                choices=[
                    ("too_few_cards", "Too few cards played"),
                    ("too_short", "Ended too early"),
                    ("same_rival", "The same rival too often"),
                ],
                db_default="",
                default="",
                help_text="Why the duel did not count as played, if it did not.",
                max_length=20,
            ),
        ),
        migrations.RunPython(count_the_upgrade_as_an_outage, migrations.RunPython.noop),
    ]
