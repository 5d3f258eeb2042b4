from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("collecting", "0013_deck_range_and_sideboard"),
    ]

    operations = [
        migrations.AddField(
            model_name="serverkey",
            name="scopes",
            field=models.JSONField(blank=True, default=list, help_text="Values of KeyScope."),
        ),
    ]
