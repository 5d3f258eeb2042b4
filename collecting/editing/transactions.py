"""The transaction in which a game is changed. However long it takes, it holds up no other game."""

import fcntl
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from contextvars import ContextVar
from pathlib import Path
from typing import Any

from django.apps import apps
from django.db import connection, transaction
from django.utils.translation import gettext_lazy as _

from collecting.editing import storing
from collecting.models import Game
from collecting.models.recipes import keeping_unsaved
from guards.refusals import Busy
from guards.working_copies import WorkingCopy, working_on

PATIENCE_SECONDS = 15
POLL_SECONDS = 0.02
ONLY_ADDED_TO = ("collecting_gameevent", "guards_storedanswer")
READ_ACROSS_GAMES = ("collecting_game", "collecting_gameusage")


class BeingEdited(Busy):
    default_detail = _("Another change to this game is being saved. Try again in a moment.")


class _GameCopy(WorkingCopy):
    """A working copy of one game's rows. Which game may be known only once a file has been read."""

    def __init__(self, turns: ExitStack) -> None:
        super().__init__(self._rows_of)
        self.turns = turns
        self.game_id: int | None = None

    def take(self, game_id: int, patience: float) -> None:
        if self.game_id is None:
            self.turns.enter_context(_turn(game_id, patience))
            self.game_id, revision = game_id, self._revision(game_id)
            self.before_landing.append(lambda: self._require_unchanged(game_id, revision))
        elif self.game_id != game_id:
            raise transaction.TransactionManagementError("One transaction changes one game.")

    def _revision(self, game_id: int) -> list[tuple[Any, ...]]:
        with connection.cursor() as cursor:
            cursor.execute("SELECT revision FROM main.collecting_game WHERE id = %s", [game_id])
            return list(cursor.fetchall())

    def _require_unchanged(self, game_id: int, revision: object) -> None:
        if self._revision(game_id) != revision:
            raise BeingEdited

    def _rows_of(self, table: str) -> str:
        if table in ONLY_ADDED_TO:
            return "FALSE"
        if table in READ_ACROSS_GAMES or self.game_id is None:
            return "TRUE"
        models = {model._meta.db_table: model for model in apps.get_models(include_auto_created=True)}
        return _belonging(models[table], self.game_id) or "TRUE"


_copy: ContextVar[_GameCopy | None] = ContextVar("game_copy", default=None)


@contextmanager
def game_transaction(game: Game | None, patience: float = PATIENCE_SECONDS) -> Iterator[None]:
    """Run a block that changes one game, all or nothing. Use it in place of `atomic` around `editing`.

    On SQLite it works on a copy of the game's rows, and edits of one game take turns; one that has waited
    `patience` seconds raises Busy. Inside another transaction, the write lock is held already.
    """
    game_id = game and game.pk
    with ExitStack() as stack:
        if copy := _copy.get():
            if game_id:
                copy.take(game_id, patience)
            stack.enter_context(transaction.atomic())
        elif connection.vendor != "sqlite":
            stack.enter_context(transaction.atomic())
        elif connection.in_atomic_block:
            if game_id:
                with _turn(game_id, 0):  # whoever has the turn could not land while this waited
                    pass
            stack.enter_context(transaction.atomic())
        else:
            copy = _GameCopy(stack.enter_context(ExitStack()))
            if game_id:
                copy.take(game_id, patience)
            stack.enter_context(working_on(copy))
            unsaved = stack.enter_context(keeping_unsaved())
            copy.before_lock.append(lambda: storing.write(unsaved))
            stack.callback(_copy.reset, _copy.set(copy))
        yield


def as_it_lands(step: Callable[[], object]) -> None:
    """Run a last step of an edit that must see other games as they are, with no write of theirs in between.

    In a working copy it is rehearsed now, so that a dry run meets its refusals, and run when the copy lands.
    """
    if (copy := _copy.get()) is None:
        step()
        return
    with transaction.atomic():
        step()
        transaction.set_rollback(True)
    copy.after_landing.append(step)


@contextmanager
def _turn(game_id: int, patience: float) -> Iterator[None]:
    """Hold the game's lock file, which the kernel frees if the process is killed."""
    folder, give_up_at = Path(f"{connection.settings_dict['NAME']}-edits"), time.monotonic() + patience
    folder.mkdir(exist_ok=True)
    with (folder / str(game_id)).open("ab") as file:
        while True:
            try:
                fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
                break
            except BlockingIOError:
                if time.monotonic() >= give_up_at:
                    raise BeingEdited from None
                time.sleep(POLL_SECONDS)
        yield


def _belonging(model: Any, game_id: int, depth: int = 3) -> str:
    """Write the condition that a model's rows belong to the game, by its foreign keys; or else nothing."""
    keys = [field for field in model._meta.concrete_fields if field.is_relation and not field.null]
    for key in keys:
        if key.related_model is Game:
            return f'"{key.column}" = {game_id:d}'
    for key in keys if depth > 1 else ():
        if condition := _belonging(key.related_model, game_id, depth - 1):
            parents = f'SELECT "{key.target_field.column}" FROM main.{key.related_model._meta.db_table}'
            return f'"{key.column}" IN ({parents} WHERE {condition})'
    return ""
