"""Releases the due sets of games that nobody is visiting, so that their webhooks hear of it in time."""

from celery import shared_task
from django.utils import timezone

from collecting.models import Game
from collecting.sets.releasing import catch_up
from guards.background import schedule


@shared_task
def release_due_sets() -> None:
    for game in Game.objects.filter(next_release_at__lte=timezone.now()):
        catch_up(game)


schedule(release_due_sets, 30)
