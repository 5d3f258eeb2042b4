"""Imports a game file or an archive: all of it or nothing."""

import io
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import IO, Any, NamedTuple

import pydantic
from django.utils.translation import gettext as _

from accounts.models import User
from boosters.validation import explain
from cardfiles.archives import is_zip
from collecting.editing.games import require_may_create_games, save_bare
from collecting.gamefile import schema
from collecting.gamefile.applying import apply, fill_settings
from collecting.gamefile.archive import GameArchive
from collecting.gamefile.diff import Diff, Snapshot
from collecting.gamefile.history import Consent, reviewed
from collecting.gamefile.keys import warnings_about
from collecting.gamefile.pictures import store_pictures
from collecting.gamefile.syntax import MOST_VALUES, parse
from collecting.members.roles import own_games
from collecting.models import Game
from collecting.models.games import Role
from collecting.models.visibility import previewing
from collecting.suspensions import refuse_suspended_member
from guards.limits import MEGABYTE
from guards.refusals import Invalid, TooLarge


class Size(NamedTuple):
    """How large the game file itself may be. An archive's pictures are not counted."""

    most_bytes: int
    most_values: int


UPLOADED = Size(256 * MEGABYTE, MOST_VALUES)
FROM_OPERATOR = Size(4096 * MEGABYTE, 10 * MOST_VALUES)


@dataclass
class Imported:
    game: Game
    created: bool
    counts: dict[str, int] = field(default_factory=dict)
    warnings: list[str] = field(default_factory=list)
    diff: Diff = field(default_factory=Diff)
    revision: str = ""  # of the game before the import
    change: int | None = None  # the log's entry, if it can be undone

    def to_json(self) -> dict[str, Any]:
        return {
            "slug": self.game.slug,
            "created": self.created,
            "counts": self.counts,
            "warnings": self.warnings,
            "diff": self.diff.to_json(),
            "revision": self.revision,
            "change": self.change,
        }


def read_game_file(data: bytes, most_values: int = MOST_VALUES) -> schema.GameFile:
    document = parse(data, most_values)
    if not isinstance(document, dict):
        raise Invalid(_("This is not a game file, which starts with the keys format, slug and name."))
    return validated(document)


def validated(document: dict[str, Any]) -> schema.GameFile:
    """Check a parsed game file against the schema, and refuse it with the place and the cause."""
    try:
        file = schema.file_shape().model_validate(document)
    except pydantic.ValidationError as error:
        raise Invalid(explain(error, schema.file_shape(), document)) from error
    _refuse_repeats(_("rarities are named"), (rarity.name for rarity in file.rarities or ()))
    _refuse_repeats(_("cards have the code"), (card.code for card in [*file.cards, *file.deleted_cards]))
    _refuse_repeats(_("decks have the code"), (deck.code for deck in file.decks))
    _refuse_repeats(_("packs have the slug"), (pack.slug for pack in file.packs or ()))
    _refuse_repeats(_("boxes have the slug"), (box.slug for box in file.boxes))
    return file


def import_game(data: bytes | IO[bytes], owner: User, dry_run: bool = False) -> Imported:
    """Import a game file or an archive that the site's operator gives."""
    file, archive = _open(data, FROM_OPERATOR)
    return apply_game_file(file, owner, dry_run, archive)


def upload_game(
    data: bytes | IO[bytes], user: User, dry_run: bool = False, consent: Consent | None = None
) -> Imported:
    """Import a game file or an archive that a user sends, who may not be allowed to create games."""
    file, archive = _open(data, UPLOADED)
    if game := own_games(user, Role.DESIGNER).filter(slug=file.slug).first():
        refuse_suspended_member(game, user)
    else:
        require_may_create_games(user)
    return apply_game_file(file, user, dry_run, archive, consent)


def _open(data: bytes | IO[bytes], size: Size) -> tuple[schema.GameFile, GameArchive | None]:
    source = io.BytesIO(data) if isinstance(data, bytes) else data
    if is_zip(start := source.read(4)):
        archive = GameArchive(source)
        return read_game_file(archive.game_file(size.most_bytes), size.most_values), archive
    pieces, length = [start], len(start)
    while length <= size.most_bytes and (piece := source.read(MEGABYTE)):
        pieces.append(piece)
        length += len(piece)
    if length > size.most_bytes:
        cause = _("A game file may be %d MB. An archive of the game may be larger.")
        raise TooLarge(cause % (size.most_bytes // MEGABYTE))
    return read_game_file(b"".join(pieces), size.most_values), None


@previewing()
def apply_game_file(
    file: schema.GameFile,
    owner: User,
    dry_run: bool = False,
    archive: GameArchive | None = None,
    consent: Consent | None = None,
) -> Imported:
    """Create the game, or update one that they design. What the file leaves out is deleted."""
    game = own_games(owner, Role.DESIGNER).filter(slug=file.slug).first() or Game(owner=owner)
    result = Imported(game, created=game.pk is None)
    file = store_pictures(file, archive, dry_run, owner if result.created else game)
    before = None if result.created else Snapshot.of(game)
    with reviewed(game, owner, before, dry_run, consent) as review:
        if result.created:
            fill_settings(game, file)
            save_bare(game)
        with review.editing(_("Imported a game file")) as edit:
            result.warnings = apply(edit, file)
        result.counts = {
            "rarities": game.rarities.count(),
            "cards": len(file.cards),
            "decks": len(file.decks),
            "packs": game.pack_types.count(),
            "boxes": len(file.boxes),
        }
        for pack in game.pack_types.all():
            notes = (
                [f"{pack.name}: {note}" for note in pack.outline.warnings] if pack.outline else [pack.problem]
            )
            result.warnings += notes
        result.warnings += warnings_about(game)
    result.diff, result.revision, result.change = review.diff, review.revision, review.kept_as
    return result


def _refuse_repeats(what: str, keys: Iterable[str]) -> None:
    for key, count in Counter(keys).most_common(1):
        if count > 1:
            raise Invalid(f"{count} {what} “{key}”.")
