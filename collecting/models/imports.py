"""What a game keeps from its imports: what they changed, and what its card lists last said."""

from django.db import models

from accounts.models import User
from collecting.jobs.models import LeasedWork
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


class ImportJob(LeasedWork):
    """A user's latest preview or import of a large file in the admin: a game's card list, or a game file."""

    by = models.OneToOneField(User, models.CASCADE, related_name="+")
    game = models.ForeignKey(Game, models.CASCADE, null=True, related_name="+")
    upload = models.CharField(max_length=32)
    size = models.BigIntegerField()
    file_name = models.CharField(max_length=255)
    fields = models.JSONField(help_text="The page's form, as {name: values}.")
    saves = models.BooleanField(help_text="It was confirmed, and is no preview.")
    outcome = models.JSONField(null=True, help_text="The preview, a problem, or where to go next.")

    UNFINISHED = models.Q(outcome__isnull=True)
