"""Runs an import or a bulk edit so that it can be seen first, and keeps what it changed."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

from django.db import transaction
from django.db.models import F, QuerySet
from django.utils.translation import gettext as _

from accounts.models import User
from collecting.editing import Edit, editing
from collecting.editing.transactions import game_transaction
from collecting.gamefile.diff import Diff, Snapshot, compare
from collecting.models import Change, ChangeDiff, Game
from guards.exact_json import encode, loads
from guards.progress import reached
from guards.refusals import Refusal


class GameChanged(Refusal):
    code = "game_changed"


class NotAccepted(Refusal):
    code = "not_accepted"


@dataclass(frozen=True)
class Consent:
    """What a creator agreed to after a preview. The default agrees to anything."""

    revision: str = ""  # of the game that the preview was made from
    accepted: Collection[str] | None = None  # the keys of `Diff.destructive` that were ticked
    may_update: bool = True  # or only create a game


@dataclass
class Review:
    """One import or undo in progress. `diff` is filled in when its edit ends."""

    game: Game
    by: User | None
    before: Snapshot | None
    diff: Diff = field(default_factory=Diff)
    change: Change | None = None
    # The card list's memory as it was, for what the import changed of it.
    memory: dict[str, Any] = field(default_factory=dict)
    after: Snapshot | None = None
    kept_as: int | None = None  # the id of the log's entry, once that can be undone

    @contextmanager
    def editing(self, summary: object) -> Iterator[Edit]:
        with editing(self.game, self.by) as edit:
            reached(_("Going through the cards"), 30)
            self.change = edit.note(summary)
            yield edit
        reached(_("Finding what changes"), 80)
        self.after = Snapshot.of(self.game)
        self.diff = compare(self.game, self.before, self.after)

    @property
    def revision(self) -> str:
        return self.before.revision if self.before else ""


@contextmanager
def reviewed(
    game: Game, by: User | None, before: Snapshot | None, dry_run: bool, consent: Consent | None = None
) -> Iterator[Review]:
    """Lock the game for one `review.editing()`, then keep its diff, or on a dry run roll everything back.

    The caller reads `before` outside the lock. If the game has changed since, `review.before` is newer.
    """
    consent = consent or Consent()
    with game_transaction(game):
        if before and not Game.objects.filter(pk=game.pk, revision=before.revision).update(
            revision=before.revision
        ):
            Game.objects.select_for_update().get(pk=game.pk)
            before = Snapshot.of(game)
        review = Review(game, by, before)
        if consent.revision and consent.revision != review.revision:
            raise GameChanged(_("The game has changed since the preview. Look at the new preview first."))
        if before and not consent.may_update:
            raise NotAccepted(_("You have a game with the slug “%s”. Tick the box to update it.") % game.slug)
        yield review
        if dry_run:
            transaction.set_rollback(True)
        elif consent.accepted is not None and set(review.diff.destructive) - set(consent.accepted):
            raise NotAccepted(_("Nothing was saved. Tick the box of each change that you accept."))
        elif before and review.after and review.change and review.diff:
            reached(_("Saving"), 95)
            _keep(review.change, review.diff, before, review.after, review.memory)
            review.kept_as = review.change.pk
    if dry_run and before:
        game.revision = before.revision


@contextmanager
def recorded(
    edit: Edit,
    summary: object,
    codes: Collection[str] | None = None,
    fields: dict[str, list[str]] | None = None,
) -> Iterator[None]:
    """Log what the block changes as one entry that can be undone. It touches only the cards in `codes`."""
    reached(_("Going through the cards"), 30)
    before = Snapshot.of(edit.game, codes)
    yield
    reached(_("Finding what changes"), 40)
    after = Snapshot.of(edit.game, codes)
    if diff := compare(edit.game, before, after):
        if codes is not None:
            diff.order.pop("cards", None)  # a deleted card keeps its place
        _keep(edit.note(summary, fields), diff, before, after, {})


def _keep(change: Change, diff: Diff, before: Snapshot, after: Snapshot, memory: dict[str, Any]) -> None:
    rarity_ids = {"before": before.rarity_ids, "after": after.rarity_ids}
    content = diff.to_json() | {"order": diff.order, "rarity_ids": rarity_ids, "memory": memory}
    ChangeDiff.objects.create(change=change, content=encode(content).decode())


def with_undo_state(changes: QuerySet[Change]) -> QuerySet[Change]:
    """Give each entry of the log `undone`: true or false, or None if it is not one that can be undone."""
    return changes.select_related("by").annotate(undone=F("diff__undone"))


@dataclass
class Kept:
    """A stored `ChangeDiff`, read back."""

    diff: Diff
    rarity_ids: dict[str, dict[str, int]]
    memory: dict[str, Any]

    @classmethod
    def of(cls, stored: ChangeDiff) -> "Kept":
        content = loads(stored.content)
        return cls(Diff.from_json(content), content["rarity_ids"], content["memory"])
