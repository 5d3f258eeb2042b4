"""What a game keeps from its imports: what they changed, and what its card lists last said."""

from django.db import models

from collecting.models.games import Change, Game


class ImportMemory(models.Model):
    """What a game's card lists last said and how they were read, so that the next brings only what is new."""

    game = models.OneToOneField(Game, models.CASCADE, primary_key=True, related_name="+")
    content = models.TextField(help_text="JSON, as collecting.importing.memory writes it.")


class ChangeDiff(models.Model):
    """The earlier and later values of an import or a bulk edit, from which it can be undone."""

    change = models.OneToOneField(Change, models.CASCADE, primary_key=True, related_name="diff")
    content = models.TextField(help_text="JSON, as collecting.gamefile.history writes it.")
    undone = models.BooleanField(default=False)
