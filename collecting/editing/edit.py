"""Saves, deletes and logs the parts of a game, and keeps the game whole."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from copy import copy
from functools import partial
from typing import Any, TypeVar

from django.db import transaction
from django.db.models import Max
from django.utils.translation import gettext as _

from accounts.models import User
from collecting.editing import checks, recipes, variants
from collecting.editing.differences import differences
from collecting.editing.transactions import as_it_lands, game_transaction
from collecting.models import Box, Card, Change, Deck, Game, GameUsage, PackType, Rarity
from collecting.models.games import new_revision
from collecting.models.visibility import previewing
from collecting.quotas.checking import settle
from collecting.quotas.usage import measure
from guards.refusals import Invalid, NotFound

Part = Card | Rarity | Deck | PackType | Box
Saved = TypeVar("Saved", bound=Game | Part)

_running: ContextVar["Edit | None"] = ContextVar("running_edit", default=None)


@contextmanager
def editing(game: Game, by: User | None) -> Iterator["Edit"]:
    """Lock a game and change it, all or nothing. An edit inside another of the same game joins it.

    On the way out the game as a whole is checked and its packs are recompiled, so leaving can raise Invalid.
    To do more in the same transaction, put `game_transaction` around it: `atomic` would stop other games.
    """
    if (outer := _running.get()) and outer.game.pk == game.pk:
        with transaction.atomic():
            yield outer
        return
    with game_transaction(game), previewing():
        revision = new_revision()
        if not Game.objects.filter(pk=game.pk).update(revision=revision):  # which also locks the row
            raise NotFound
        token = _running.set(edit := Edit(game, by))
        try:
            with variants.following_bases(game, edit.own_values):
                yield edit
        finally:
            _running.reset(token)
        if Game.objects.filter(pk=game.pk).exists():  # or it has just been deleted
            checks.check_game(game)
            recipes.recompile(game, must_be_valid=edit.saved_packs)
        as_it_lands(partial(_settle_quotas, game, revision, measure(game)))
    game.revision = edit.game.revision = revision


def _settle_quotas(game: Game, revision: str, usage: GameUsage) -> None:
    if Game.with_retired.filter(pk=game.pk, revision=revision).exists():  # or the edit was rolled back
        settle(game, copy(usage))


class Edit:
    def __init__(self, game: Game, by: User | None) -> None:
        self.game = game
        self.by = by
        self.saved_packs: set[int] = set()
        # By a variant's code, the fields that an import has set, which do not follow its base this time.
        self.own_values: dict[str, Collection[str]] = {}

    def note(self, summary: object, fields: dict[str, list[str]] | None = None) -> Change:
        """Add a line to the game's log. Bulk changes, which bypass `save`, describe themselves with this."""
        return Change.objects.create(game=self.game, by=self.by, summary=str(summary), fields=fields or {})

    def save(self, row: Saved) -> Saved:
        """Check, save and log the game or a part of it. A deleted part's code restores it."""
        if isinstance(row, Game):
            if row.pk != self.game.pk:
                raise NotFound
            before: Any = Game.objects.get(pk=row.pk)
            row.revision, row.has_unreleased = before.revision, before.has_unreleased
        else:
            before = self._place(row)
        checks.check(row, before)
        if isinstance(row, PackType):
            row.pity_keys = recipes.pity_keys(row, before)
        row.save()
        if isinstance(row, PackType):
            self.saved_packs.add(row.pk)
        if isinstance(row, Rarity) and before and before.name != row.name:
            recipes.follow_rarity(self.game, before.name, row.name)
        if before is None or getattr(before, "retired", False):
            self.note(_("Added %s") % checks.title(row))
        elif fields := _differences(before, row):
            self.note(_("Changed %s") % checks.title(row), fields)
        return row

    def delete(self, row: Card | Deck | PackType | Box) -> None:
        """Delete a part; players keep theirs. A pack that named it is refused until it is mended."""
        self._require_own(row)
        if isinstance(row, PackType):
            for box in row.boxes.all():
                self.delete(box)
            self.saved_packs.discard(row.pk)
        self.note(_("Deleted %s") % checks.title(row))
        if isinstance(row, Deck):
            row.delete()
        else:
            row.retired = True
            row.save(update_fields=["retired"])

    def delete_rarity(self, rarity: Rarity, move_to: Rarity | None = None) -> None:
        """Delete a rarity, moving its cards and mentions to `move_to`. The caller places its percentage."""
        self._require_own(rarity)
        rarity.refresh_from_db(fields=["name"])  # save_rarities may have moved it aside
        if move_to:
            self._require_own(move_to)
            if move_to.pk == rarity.pk or move_to.retired:
                raise Invalid(_("Choose a rarity that stays for the cards of “%s”.") % rarity.name, "move_to")
            Card.with_retired.filter(rarity=rarity).update(rarity=move_to)
            recipes.follow_rarity(self.game, rarity.name, move_to.name)
        elif count := rarity.cards.count():
            raise Invalid(
                _("“%(name)s” has %(count)d cards. Say which rarity they move to.")
                % {"name": rarity.name, "count": count},
                "move_to",
            )
        Rarity.objects.filter(pk=rarity.pk).update(retired=True)
        rarity.retired = True
        self.note(
            _("Deleted %s") % checks.title(rarity), {"cards": [rarity.name, move_to.name]} if move_to else {}
        )

    def save_rarities(self, rarities: Sequence[Rarity]) -> None:
        """Save rarities in this order. Unlike saving one by one, one may take another's name."""
        wanted = {rarity.name: rarity.pk for rarity in rarities}
        if len(wanted) < len(rarities):
            twice = Counter(rarity.name for rarity in rarities).most_common(1)[0][0]
            raise Invalid(_("Two rarities are named “%s”.") % twice, "rarities")
        for stored in self.game.rarities.filter(name__in=wanted):
            if wanted[stored.name] != stored.pk:
                aside = f"{stored.name[:80]} #{stored.pk}"
                self.game.rarities.filter(pk=stored.pk).update(name=aside)
                recipes.follow_rarity(self.game, stored.name, aside)
        for rarity in rarities:
            self.save(rarity)
        self.reorder(rarities)

    def reorder(self, rows: Sequence[Part]) -> None:
        """Put all of the game's rarities, pack types or boxes in this order."""
        moved = []
        for position, row in enumerate(rows):
            self._require_own(row)
            if row.position != position:
                row.position = position
                moved.append(row)
        if moved:
            model: Any = type(moved[0])
            model.objects.bulk_update(moved, ["position"])
            self.note(_("Reordered the %s") % model._meta.verbose_name_plural)

    def _require_own(self, row: Part) -> None:
        if row.game_id != self.game.pk:
            raise NotFound

    def _place(self, row: Part) -> Part | None:
        """Put a part in this game, a new one last. Return it as it is stored, if it is."""
        model: Any = type(row)
        stored = model._base_manager.filter(game=self.game)
        if row.pk:
            before: Part | None = stored.filter(pk=row.pk).first()
            if before is None:
                raise NotFound
            row.game = self.game
            return before
        row.game = self.game
        last = stored.aggregate(last=Max("position"))["last"]
        row.position = 0 if last is None else last + 1
        if isinstance(row, Rarity | Deck):
            return None
        key = checks.IDENTITY[model]
        if before := stored.filter(retired=True, **{key: getattr(row, key)}).first():
            row.pk, row._state.adding = before.pk, False
        return before


def _differences(before: Game | Part, after: Game | Part) -> dict[str, list[str]]:
    names = [
        field.name
        for field in after._meta.concrete_fields
        if field.editable and getattr(before, field.attname) != getattr(after, field.attname)
    ]
    return differences(_logged(before, names), _logged(after, names))


def _logged(row: Game | Part, names: list[str]) -> dict[str, Any]:
    """Return these fields as the log compares them. A pack's composition is spread into its own keys."""
    values = {name: getattr(row, name) for name in names}
    values = {
        name: each if isinstance(each, dict | list) else checks.shown(row, name)
        for name, each in values.items()
    }
    composition: dict[str, Any] = values.pop("composition", {})
    return values | composition
