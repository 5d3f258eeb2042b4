"""A game's sets and spoiled cards, as far as the reader may know of them."""

from collections import Counter
from collections.abc import Iterable
from copy import copy

from django.utils.translation import gettext as _

from collecting.display import CardFace, game_cards
from collecting.models import CardSet, Game
from collecting.models.visibility import by_revision, is_previewing, previewing
from collecting.sets.models import set_key
from guards.refusals import NotFound


def sets_of(game: Game) -> list[CardSet]:
    """List the sets in order, each with its `card_count`, after those, unsaved, that only cards name.

    Outside a preview, an unreleased set is listed only if it has a spoiled card, and a draft has no date.
    """
    counts: Counter[str] = Counter()
    unlisted: dict[str, CardSet] = {}
    for name, count in Counter(game.cards.exclude(set="").values_list("set", flat=True)).items():
        counts[set_key(name)] += count
        unlisted.setdefault(set_key(name), CardSet(game=game, name=name))
    rows = list(game.sets.all())
    for row in rows:
        unlisted.pop(set_key(row.name), None)
    if not is_previewing():
        rows = [row for row in rows if row.is_out] + [copy(row) for row, _faces in spoilers(game)]
        rows.sort(key=lambda row: row.position)
    rows = [*unlisted.values(), *rows]
    for row in rows:
        row.card_count = counts[set_key(row.name)]
    return rows


def find_set(game: Game, name: str) -> CardSet:
    for row in sets_of(game):
        if set_key(row.name) == set_key(name):
            return row
    raise NotFound(_("This game has no such set."))


def spoilers(game: Game) -> list[tuple[CardSet, list[CardFace]]]:
    """List the unreleased sets that have spoiled cards, with those cards. Requests share the result."""
    return _spoilers(game) if game.has_unreleased else []


@by_revision
@previewing()
def _spoilers(game: Game) -> list[tuple[CardSet, list[CardFace]]]:
    found = []
    for row in game.sets.filter(is_out=False).exclude(spoiled=[]):
        codes, key = set(row.spoiled), set_key(row.name)
        faces = [face for face in game_cards(game).cards if face.code in codes and set_key(face.set) == key]
        if faces:
            row.spoiled = [face.code for face in faces]
            row.releases_at = None if row.draft else row.releases_at
            found.append((row, faces))
    return found


def in_set_order(game: Game, faces: Iterable[CardFace]) -> list[CardFace]:
    """Sort cards as `sets_of` sorts their sets, and otherwise leave their order alone."""
    places = {key: place for place, key in enumerate(listed_sets(game))}
    return sorted(faces, key=lambda face: places.get(set_key(face.set), -1)) if places else list(faces)


@by_revision
def listed_sets(game: Game) -> dict[str, CardSet]:
    """Return the released sets that the creator has listed, in order, by `set_key`. Requests share them."""
    return {set_key(row.name): row for row in CardSet.objects.filter(game=game, is_out=True)}
