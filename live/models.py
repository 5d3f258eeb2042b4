from functools import cached_property

from django.core.serializers.json import DjangoJSONEncoder
from django.db import models

from live.frames import Frame


class Channel(models.Model):
    """One stream of events. Publishing locks its row, so events commit in the order of their numbers."""

    name = models.CharField(primary_key=True, max_length=100)
    last_number = models.BigIntegerField(default=0)
    published_at = models.DateTimeField(db_index=True)


class Event(models.Model):
    channel = models.CharField(max_length=100)
    number = models.BigIntegerField()
    kind = models.CharField(max_length=40)
    data = models.JSONField(null=True, encoder=DjangoJSONEncoder)
    views = models.JSONField(default=dict, encoder=DjangoJSONEncoder, help_text="Data for single viewers.")
    created_at = models.DateTimeField(auto_now_add=True, db_index=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["channel", "number"], name="one_event_per_number")]

    def seen_by(self, viewer: str) -> object:
        """Return the event's data as this viewer sees it, or None if it is not for them."""
        return self.views.get(viewer, self.data)

    def frame_for(self, viewer: str) -> bytes:
        """Return the event encoded for this viewer's stream, or nothing if it is not for them."""
        return self._frame(self.views[viewer]) if viewer in self.views else self._common_frame

    @cached_property
    def _common_frame(self) -> bytes:
        return self._frame(self.data)

    def _frame(self, data: object) -> bytes:
        return b"" if data is None else Frame(self.kind, data, self.number).encode()


class Presence(models.Model):
    """A viewer with an open stream on one web process. The rows of a process that dies run out."""

    channel = models.CharField(max_length=100)
    viewer = models.CharField(max_length=100)
    process = models.CharField(max_length=32, db_index=True)
    until = models.DateTimeField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["channel", "viewer", "process"], name="present_once")]
