import uuid
from typing import ClassVar

from django.db import models
from django.utils import timezone

from accounts.models import User


class LeasedWork(models.Model):
    """Work that one worker at a time holds, and reports its progress on."""

    language = models.CharField(max_length=20)
    tries = models.PositiveSmallIntegerField(default=0)
    not_before = models.DateTimeField(default=timezone.now, help_text="Until then a worker is at it.")
    stage = models.TextField(blank=True)
    percent = models.PositiveSmallIntegerField(default=5)

    UNFINISHED: ClassVar[models.Q]

    class Meta:
        abstract = True


class Job(LeasedWork):
    """A creator's POST that the worker answers. Its body and answer can be large, so they are files."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    by = models.ForeignKey(User, models.CASCADE, related_name="+")
    game = models.ForeignKey("collecting.Game", models.CASCADE, null=True, related_name="+")
    created_at = models.DateTimeField(default=timezone.now)
    path = models.TextField(help_text="The REST route, with its query.")
    content_type = models.CharField(max_length=200)
    body_digest = models.CharField(max_length=64)
    page = models.JSONField(null=True, help_text="What the admin shows, if it started this. See pages.Page.")
    answer_status = models.PositiveSmallIntegerField(null=True, help_text="Null until it has been answered.")

    UNFINISHED = models.Q(answer_status=None)

    @property
    def status(self) -> str:
        if self.answer_status is None:
            return "running" if self.tries else "waiting"
        return "done" if self.answer_status < 400 else "failed"
