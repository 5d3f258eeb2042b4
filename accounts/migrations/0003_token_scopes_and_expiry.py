import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0002_server_owned_players"),
        ("collecting", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="token",
            name="expires_at",
            field=models.DateTimeField(blank=True, db_index=True, null=True),
        ),
        migrations.AddField(
            model_name="token",
            name="game",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to="collecting.game",
            ),
        ),
        migrations.AddField(
            model_name="token",
            name="last_used_at",
            field=models.DateTimeField(editable=False, null=True),
        ),
        migrations.AddField(
            model_name="token",
            name="scope",
            field=models.CharField(
                choices=[
                    ("all", "Everything that you can do"),
                    ("read", "Only reading"),
                    ("play", "Only playing one game"),
                ],
                db_default="all",
                default="all",
                max_length=10,
            ),
        ),
        migrations.AddField(
            model_name="token",
            name="server_key",
            field=models.ForeignKey(
                blank=True,
                help_text="Its issuer.",
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to="collecting.serverkey",
            ),
        ),
        migrations.AddConstraint(
            model_name="token",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(("game__isnull", False), ("scope", "play")),
                    models.Q(
                        models.Q(("scope", "play"), _negated=True), ("game", None), ("server_key", None)
                    ),
                    _connector="OR",
                ),
                name="a_play_token_names_its_game",
            ),
        ),
    ]
