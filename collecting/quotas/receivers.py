"""Counts each new picture against the account that it is for."""

from typing import Any

from django.dispatch import receiver

from collecting.quotas.checking import count_upload
from guards.images import picture_arriving


@receiver(picture_arriving)
def count_picture(holder: Any, size: int, **signal: Any) -> None:
    game = getattr(holder, "game", holder)
    if owner := getattr(game, "owner", game):
        count_upload(owner, size)
