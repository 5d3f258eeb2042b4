"""Takes back an import or a bulk edit. Whatever has been edited since stays as it is."""

from dataclasses import dataclass, field
from typing import Any

from django.utils.translation import gettext as _

from accounts.models import User
from boosters.composition import Composition
from cardfiles.words import quoted, some
from collecting.gamefile.applying import apply
from collecting.gamefile.diff import SETTINGS, Diff, Line, Snapshot, by_key, identity_of
from collecting.gamefile.exporting import Section
from collecting.gamefile.history import Consent, Kept, reviewed
from collecting.gamefile.importing import validated
from collecting.gamefile.keys import keys_at, warnings_about
from collecting.importing.memory import put_back
from collecting.models import Card, Change, ChangeDiff
from collecting.models.visibility import previewing
from guards.exact_json import encode, loads
from guards.refusals import Refusal


class CannotUndo(Refusal):
    code = "cannot_undo"


class AlreadyUndone(Refusal):
    code = "already_undone"


@dataclass
class Undone:
    dry_run: bool
    diff: Diff
    revision: str
    change: int | None
    warnings: list[str] = field(default_factory=list)

    def to_json(self) -> dict[str, Any]:
        return vars(self) | {"diff": self.diff.to_json()}


@previewing()
def undo(change: Change, by: User | None, dry_run: bool = False, consent: Consent | None = None) -> Undone:
    """Put back the values that a logged change replaced. The undo is logged too, and can itself be undone."""
    game, stored = change.game, ChangeDiff.objects.filter(change=change).first()
    if stored is None:
        raise CannotUndo(_("Only an import or a bulk edit that changed something can be undone."))
    if stored.undone:
        raise AlreadyUndone(_("That has been undone already."))
    kept = Kept.of(stored)
    # Unless the change moved them, deleted cards have kept their places.
    kept.diff.order.setdefault(
        "cards", list(Card.with_retired.filter(game=game).values_list("code", flat=True))
    )
    with reviewed(game, by, Snapshot.of(game), dry_run, consent) as review:
        if not ChangeDiff.objects.filter(change=change, undone=False).update(undone=True):
            raise AlreadyUndone(_("That has been undone already."))
        assert review.before
        document, edited = _earlier_document(review.before, kept)
        with review.editing(_("Undid: %s") % change.summary) as edit:
            apply(edit, validated(document))
            edit.own_values.clear()  # variants that followed a bulk edit follow it back
            edit.saved_packs.clear()  # a pack may have been broken then, or name what was deleted since
            review.memory = put_back(game, kept.memory)
        warnings = [pack.problem for pack in game.pack_types.exclude(problem="")] + warnings_about(game)
    if edited:
        warnings.insert(0, _("Edited or put to use since, and left as it is now: %s.") % some(edited, 20))
    return Undone(dry_run, review.diff, review.revision, review.kept_as, warnings)


def _earlier_document(now: Snapshot, kept: Kept) -> tuple[dict[str, Any], list[str]]:
    """Return today's game file with the earlier values put back, and the names of what could not be."""
    document = loads(encode(now.document))  # a copy, with its numbers read as the kept ones were
    lines = [_following_renames(line, kept, now) for line in kept.diff.lines]
    edited = [name for line in lines if line.part == SETTINGS for name in _revert(document, line)]
    percents = {rarity["name"]: rarity["percent"] for rarity in document["rarities"]}
    lists = {}
    for part in {line.part for line in lines if line.part in document} | set(kept.diff.order):
        own = [line for line in lines if line.part == part]
        deleted = [line.before for line in own if line.action == "deleted"]
        items = by_key(document[part], identity_of(part, document[part], deleted) or "name")
        for line in own:
            if line.action == "deleted":
                items.setdefault(line.key, line.before)
            elif line.action == "changed" and line.key in items:
                edited += [f"{quoted(line.name)} ({name})" for name in _revert(items[line.key], line)]
        lists[part] = items
        document[part] = list(items.values())
    added = {(line.part, line.key) for line in lines if line.action == "added"}
    needed = _still_needed(document, added, percents)
    edited += [quoted(key) for _part, key in sorted(added & needed)]
    gone = added - needed
    for part, items in lists.items():
        places = {key: place for place, key in enumerate(kept.diff.order.get(part, ()))}
        keys = sorted(
            (key for key in items if (part, key) not in gone), key=lambda key: places.get(key, len(places))
        )
        document[part] = [items[key] for key in keys]
    _drop_what_is_gone(document)
    touched = {*lists, *(name for line in lines if line.part == SETTINGS for name in line.after)}
    untouched = {key.name for key in keys_at("game")} - touched
    return {key: value for key, value in document.items() if key not in untouched}, edited


def _following_renames(line: Line, kept: Kept, now: Snapshot) -> Line:
    """Give the line's rarities the names that they have today."""
    today = {pk: name for name, pk in now.rarity_ids.items()}
    ids = kept.rarity_ids["before"] | kept.rarity_ids["after"]
    renamed = {name: today[ids[name]] for name in kept.rarity_ids["after"] if ids[name] in today}
    if line.part == "rarities":
        line.key = renamed.get(line.key, line.key)
    for values in (line.before, line.after):
        if line.part == "cards" and "rarity" in values:
            values["rarity"] = renamed.get(values["rarity"], values["rarity"])
    return line


def _revert(item: Section, line: Line) -> list[str]:
    """Put the earlier values into an item. Return the fields that were edited since, which stay."""
    names = list(line.before | line.after)
    edited = [name for name in names if item.get(name) not in (line.after.get(name), line.before.get(name))]
    if line.part == "packs" and set(edited) & set(Composition.model_fields):
        # What a pack deals is one whole.
        edited = [name for name in names if name in edited or name in Composition.model_fields]
    for name in names:
        if name not in edited:
            item.pop(name, None)
            item.update({name: line.before[name]} if name in line.before else {})
    return edited


def _still_needed(
    document: dict[str, Any], added: set[tuple[str, str]], percents: dict[str, Any]
) -> set[tuple[str, str]]:
    """Find the added rarities and packs that later work rests on. Make the percentages total 100."""
    needed = {
        ("rarities", each["rarity"]) for each in document["cards"] if ("cards", each["code"]) not in added
    }
    needed |= {("packs", each["pack"]) for each in document["boxes"] if ("boxes", each["slug"]) not in added}
    gone = added - needed
    if sum(each["percent"] for each in document["rarities"] if ("rarities", each["name"]) not in gone) != 100:
        for rarity in document["rarities"]:
            rarity["percent"] = percents.get(rarity["name"], 0)
        needed |= {("rarities", name) for name, percent in percents.items() if percent}
    return needed


def _drop_what_is_gone(document: dict[str, Any]) -> None:
    """Remove mentions of what has been deleted, by this undo or since the change."""
    codes = {card["code"] for card in document["cards"]}
    slugs = {pack["slug"] for pack in document["packs"]}
    names = [rarity["name"] for rarity in document["rarities"]]
    for deck in document["decks"]:
        deck["cards"] = {code: copies for code, copies in deck["cards"].items() if code in codes}
    document["boxes"] = [box for box in document["boxes"] if box["pack"] in slugs]
    for card in document["cards"]:
        if card["rarity"] not in names:
            cause = _("“%(card)s” was of the deleted rarity “%(rarity)s”. Add that rarity again first.")
            raise CannotUndo(cause % {"card": card["name"], "rarity": card["rarity"]})
