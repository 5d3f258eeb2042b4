from django.db import models


class StoredAnswer(models.Model):
    """The first answer to a request that carried an idempotency key."""

    id = models.CharField(primary_key=True, max_length=64, help_text="A hash of the caller and the key.")
    request_digest = models.CharField(max_length=64)
    status = models.PositiveSmallIntegerField()
    body = models.TextField()
    created_at = models.DateTimeField(db_index=True)
