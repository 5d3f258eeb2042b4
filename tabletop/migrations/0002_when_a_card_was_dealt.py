from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("tabletop", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="piece",
            name="dealt_at",
            field=models.DateTimeField(help_text="When this card came out of its pack.", null=True),
        ),
    ]
