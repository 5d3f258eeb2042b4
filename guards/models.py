from django.db import models


class StoredAnswer(models.Model):
    """The first answer to a request that carried an idempotency key."""

    id = models.CharField(primary_key=True, max_length=64, help_text="A hash of the caller and the key.")
    request_digest = models.CharField(max_length=64)
    status = models.PositiveSmallIntegerField()
    body = models.TextField()
    created_at = models.DateTimeField(db_index=True)


class StoredPicture(models.Model):
    """A picture in the upload storage: its size, and how near it is to being swept."""

    name = models.CharField(primary_key=True, max_length=100)
    size = models.PositiveIntegerField()
    unneeded_since = models.DateTimeField(null=True, help_text="When a sweep found that nothing names it.")
    deleted_since = models.DateTimeField(null=True, help_text="Or that only cards that nobody has had do.")
    removing_since = models.DateTimeField(null=True, help_text="A sweep is deleting its file.")
