"""Saves and deletes a game's sets. Leaving the edit then hides or releases their cards."""

from collections.abc import Sequence
from typing import Any

from django.utils import timezone
from django.utils.translation import gettext as _

from collecting.editing import Edit, checks
from collecting.editing.differences import differences
from collecting.models import Card, CardSet, Game, PackType
from collecting.sets.models import set_key
from guards.refusals import Invalid

MAX_SETS = 1_000
LOGGED = ("name", "symbol", "icon", "draft", "releases_at", "retired", "spoiled", "pack_ids")


def save_set(edit: Edit, row: CardSet) -> None:
    """Add a set, last, or change one. Its cards, and the packs that draw on it, follow a new name."""
    stored = {each.pk: each for each in edit.game.sets.all()}
    before = stored.pop(row.pk, None)
    if before is None:
        row.position = max((each.position + 1 for each in stored.values()), default=0)
    _check_names([*stored.values(), row])
    if before and before.name != row.name:
        follow_name(edit.game, before.name, row.name)
    _save(edit, row, before)


def save_sets(edit: Edit, rows: Sequence[CardSet]) -> None:
    """Make these the game's sets, in this order, matched by name. One that is left out is released."""
    _check_names(rows)
    stored = {set_key(each.name): each for each in edit.game.sets.all()}
    for position, row in enumerate(rows):
        before = stored.pop(set_key(row.name), None)
        row.pk, row.position = before.pk if before else None, position
        _save(edit, row, before)
    for gone in stored.values():
        _delete(edit, gone)


def delete_set(edit: Edit, row: CardSet) -> None:
    """Forget a set's symbol, date and state. Its cards stay, so one that is hiding any is refused."""
    if not row.is_out_at(timezone.now()) and codes_in(edit.game, row.name):
        raise Invalid(_("That would release “%s”. Release it, or delete its cards, first.") % row.name)
    if row.pk:
        _delete(edit, row)


def order_sets(edit: Edit, rows: Sequence[CardSet]) -> None:
    """Put all of the game's sets in this order."""
    for position, row in enumerate(rows):
        row.game, row.position = edit.game, position
        row.save()
    _check_names(rows)
    edit.note(_("Reordered the sets"))


def codes_in(game: Game, name: str) -> set[str]:
    """Return the codes of a set's cards."""
    return set(game.cards.filter(set__in=_spellings(game, name)).values_list("code", flat=True))


def pack_ids(game: Game, slugs: Sequence[str]) -> list[int]:
    """Turn the slugs of packs that wait for a set into ids, which outlive a new slug."""
    ids = dict(game.pack_types.values_list("slug", "pk")) if slugs else {}
    if unknown := set(slugs) - ids.keys():
        raise Invalid(_("This game has no pack “%s”.") % min(unknown), "packs")
    return sorted({ids[slug] for slug in slugs})


def pack_slugs(game: Game, ids: Sequence[int]) -> list[str]:
    return list(game.pack_types.filter(pk__in=ids).values_list("slug", flat=True))


def follow_name(game: Game, old: str, new: str) -> None:
    """Give a set's new name to its cards and to the pools that name it."""
    Card.with_retired.filter(game=game, set__in=_spellings(game, old)).update(set=new)
    for pk, composition in PackType.with_retired.filter(game=game).values_list("pk", "composition"):
        if set_key(composition.get("pool", {}).get("set", "")) == set_key(old):
            composition["pool"]["set"] = new
            PackType.with_retired.filter(pk=pk).update(composition=composition)


def _spellings(game: Game, name: str) -> list[str]:
    names = Card.with_retired.filter(game=game).order_by().values_list("set", flat=True).distinct()
    return [each for each in names if set_key(each) == set_key(name)]


def _check_names(rows: Sequence[CardSet]) -> None:
    if len(rows) > MAX_SETS:
        raise Invalid(_("A game may list %d sets.") % MAX_SETS)
    seen = set()
    for row in rows:
        if not (key := set_key(row.name)):
            raise Invalid(_("A set needs a name."), "name")
        if key in seen:
            raise Invalid(_("Two sets are named “%s”.") % row.name[:80], "name")
        seen.add(key)


def _save(edit: Edit, row: CardSet, before: CardSet | None) -> None:
    row.game, row.is_out = edit.game, before.is_out if before else True
    checks.check_fields(row)
    if row.spoiled:
        codes = codes_in(edit.game, row.name)
        if strays := set(row.spoiled) - codes - set(before.spoiled if before else ()):
            facts = {"name": row.name, "code": min(strays)[:100]}
            raise Invalid(_("The set “%(name)s” has no card “%(code)s” to spoil.") % facts, "spoiled")
        row.spoiled = [code for code in dict.fromkeys(row.spoiled) if code in codes]
    row.save()
    if before is None:
        edit.note(
            _("Added %s") % checks.title(row), differences(_logged(CardSet(name=row.name)), _logged(row))
        )
    elif fields := differences(_logged(before), _logged(row)):
        edit.note(_("Changed %s") % checks.title(row), fields)


def _delete(edit: Edit, row: CardSet) -> None:
    edit.note(_("Deleted %s") % checks.title(row))
    row.delete()


def _logged(row: CardSet) -> dict[str, Any]:
    return {name: checks.shown(row, name) for name in LOGGED}
