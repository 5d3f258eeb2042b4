import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0001_initial"),
        ("auth", "0012_alter_user_first_name_max_length"),
        ("collecting", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="user",
            name="display_name",
            field=models.CharField(db_default="", default="", editable=False, max_length=100),
        ),
        migrations.AddField(
            model_name="user",
            name="external_id",
            field=models.CharField(db_default="", default="", editable=False, max_length=200),
        ),
        migrations.AddField(
            model_name="user",
            name="home_game",
            field=models.ForeignKey(
                db_index=False,
                editable=False,
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="own_players",
                to="collecting.game",
            ),
        ),
        migrations.AddField(
            model_name="user",
            name="linked_account",
            field=models.ForeignKey(
                editable=False,
                help_text="The site account that has taken over this server-owned player.",
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="linked_players",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddConstraint(
            model_name="user",
            constraint=models.UniqueConstraint(
                fields=("home_game", "external_id"), name="one_player_per_external_id"
            ),
        ),
    ]
