"""Keeps stored goods true when a pack type or box gets a new slug."""

from typing import Any

from django.db.models.signals import pre_save
from django.dispatch import receiver

from collecting.journal.stored import follow_slug
from collecting.models import Box, PackType


@receiver(pre_save, sender=PackType)
@receiver(pre_save, sender=Box)
def follow_new_slug(instance: PackType | Box, **signal: Any) -> None:
    stored = type(instance)._base_manager.filter(pk=instance.pk).exclude(slug=instance.slug)
    if instance.pk and (old := stored.values_list("slug", flat=True).first()):
        follow_slug(instance.game_id, "boxes" if isinstance(instance, Box) else "packs", old, instance.slug)
