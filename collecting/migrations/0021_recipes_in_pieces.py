from typing import Any

from django.db import migrations, models

from boosters.outline import Outline
from boosters.recipe import Recipe


def outline_the_recipes_in_use(apps: Any, schema_editor: Any) -> None:
    recipes = apps.get_model("collecting", "StoredRecipe").objects
    in_use = apps.get_model("collecting", "PackType")._base_manager.values("recipe_digest")
    for digest in list(recipes.filter(digest__in=in_use).values_list("digest", flat=True)):
        outline = Outline.of(Recipe.from_json(recipes.get(digest=digest).whole))
        recipes.filter(digest=digest).update(outline=outline.to_json())


class Migration(migrations.Migration):
    dependencies = [("collecting", "0020_quotas")]

    operations = [
        migrations.CreateModel(
            name="RecipePiece",
            fields=[
                ("digest", models.CharField(max_length=64, primary_key=True, serialize=False)),
                ("unused_since", models.DateTimeField(db_index=True, null=True)),
                ("text", models.TextField()),
            ],
        ),
        migrations.AlterField("storedrecipe", "body", models.JSONField(db_column="body", null=True)),
        migrations.RenameField("storedrecipe", "body", "whole"),
        migrations.AddField("storedrecipe", "head", models.JSONField(null=True)),
        migrations.AddField("storedrecipe", "outline", models.JSONField(null=True)),
        migrations.AddField(
            "storedrecipe",
            "dealt",
            models.BooleanField(default=False, help_text="The sweep has seen an opening that it dealt."),
        ),
        migrations.AddField("storedrecipe", "unused_since", models.DateTimeField(null=True)),
        migrations.RunPython(outline_the_recipes_in_use, migrations.RunPython.noop),
    ]
