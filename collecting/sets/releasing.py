"""Releases a set at its moment. The first request after it does the work, so no worker is needed."""

from contextlib import suppress

from django.utils import timezone

from collecting.editing import recipes
from collecting.editing.transactions import BeingEdited, game_transaction
from collecting.models import Game
from collecting.models.games import new_revision

# On SQLite, a request waits this long for another's release or edit, and then sees the game as it still is.
PATIENCE_SECONDS = 3


def catch_up(game: Game) -> Game:
    """Release the game's sets whose moment has come, and return the game. If none has, it makes no query."""
    now = timezone.now()
    if game.next_release_at is None or game.next_release_at > now:
        return game
    due = Game.objects.filter(pk=game.pk, next_release_at__lte=now)
    with suppress(BeingEdited), game_transaction(game, PATIENCE_SECONDS):
        # The update locks the row, so of many requests at once one releases and the others wait for it.
        while due.update(revision=new_revision()):
            recipes.recompile(game, must_be_valid=(), at=due.values_list("next_release_at", flat=True).get())
    game.refresh_from_db(fields=["revision", "next_release_at", "has_unreleased"])
    return game
