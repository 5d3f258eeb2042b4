"""Gives cards their art from a zip of pictures, matched to them by their file names."""

import io
import warnings
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from math import prod

from django.core.exceptions import ValidationError
from django.core.files.base import ContentFile
from django.utils.translation import gettext as _
from PIL import Image

from accounts.models import User
from cardfiles import limits as file_limits
from cardfiles.archives import Archive
from cardfiles.art_names import Named, front_of, is_back, match_pictures
from cardfiles.words import counted, one_line, some
from collecting.editing import editing
from collecting.gamefile.history import recorded
from collecting.importing.cards import refusing_unreadable_files
from collecting.models import Card, Game
from collecting.models.visibility import previewing
from collecting.pictures.faces import show_whole
from collecting.pictures.shapes import are_card_shaped
from guards import limits
from guards.images import clean_picture, store_picture
from guards.progress import reached
from guards.refusals import Invalid

MAX_ZIP_BYTES = limits.MAX_REQUEST_BYTES
MAX_UNPACKED_BYTES = 300 * limits.MEGABYTE
MAX_MEGAPIXELS = 2_000  # over all of one zip's pictures
_ENCODERS = 2
Chosen = dict[str, list[Card]]  # by file


@dataclass
class Match:
    file: str
    codes: list[str]


@dataclass
class Skipped:
    file: str
    reason: str


@dataclass
class ArtReport:
    dry_run: bool
    matched: list[Match] = field(default_factory=list)
    skipped: list[Skipped] = field(default_factory=list)
    cards_without_art: int = 0
    card_shaped: bool = False
    second_faces: list[Match] = field(default_factory=list)

    def summary(self) -> str:
        cards = sum(len(match.codes) for match in self.matched)
        pictures = counted(len(self.matched), "picture")
        return f"{pictures} matched {counted(cards, 'card')}; {len(self.skipped):,} skipped."


@previewing()
def import_art(
    game: Game, data: bytes, by: User | None, dry_run: bool = False, whole: bool = False
) -> ArtReport:
    """Give cards the zip's pictures, and with `whole` show them without a frame.

    A dry run matches names and reads headers, but stores nothing.
    """
    report = ArtReport(dry_run)
    cards = list(game.cards.only("game_id", "code", "name", "set", "number", "attributes", "art"))
    if not cards:
        raise Invalid(_("The game has no cards yet. Import the card list first."), "file")
    with refusing_unreadable_files():
        file_limits.check_size(len(data), MAX_ZIP_BYTES)
        archive = Archive(data, MAX_UNPACKED_BYTES)
        sizes = _pictures(archive, report)
        fronts, backs = _match(list(sizes), cards, report)
        chosen = fronts | backs
        stored = dict.fromkeys(chosen, "") if dry_run else _store(game, archive, list(chosen), report)
    report.card_shaped = are_card_shaped(sizes[name] for name in fronts)
    for name in stored:
        listed = report.matched if name in fronts else report.second_faces
        listed.append(Match(one_line(name), [card.code for card in chosen[name]]))
    if not dry_run and stored:
        with editing(game, by) as edit, recorded(edit, _("Imported art: %s") % report.summary()):
            for name, picture in stored.items():
                game.cards.filter(pk__in=[card.pk for card in chosen[name]]).update(
                    **{"art" if name in fronts else "back_art": picture}
                )
            if whole and report.matched:
                show_whole(edit, [code for match in report.matched for code in match.codes])
    given = {card.pk for name in stored.keys() & fronts for card in chosen[name]}
    report.cards_without_art = sum(not card.art and card.pk not in given for card in cards)
    return report


def _pictures(archive: Archive, report: ArtReport) -> dict[str, tuple[int, int]]:
    """Return the width and height of each usable picture, and report the other files."""
    sizes = {}
    for name in archive.names:
        if archive.size(name) > limits.MAX_IMAGE_BYTES:
            problem = _("It is larger than %d MB.") % (limits.MAX_IMAGE_BYTES // limits.MEGABYTE)
        elif not (size := _size(archive.read(name))):
            problem = _("It is not a PNG, JPEG or WebP picture.")
        elif prod(size) > limits.MAX_IMAGE_PIXELS:
            problem = _("It has more than %d megapixels.") % (limits.MAX_IMAGE_PIXELS // 10**6)
        else:
            sizes[name] = size
            continue
        report.skipped.append(Skipped(one_line(name), problem))
    file_limits.at_most(sum(map(prod, sizes.values())) // 10**6, MAX_MEGAPIXELS, "megapixels of pictures")
    return sizes


def _size(data: bytes) -> tuple[int, int] | None:
    try:
        with warnings.catch_warnings(action="ignore"):
            picture = Image.open(io.BytesIO(data), formats=("PNG", "JPEG", "WEBP"))
    except Image.DecompressionBombError:
        return limits.MAX_IMAGE_PIXELS, 2
    except (OSError, ValueError, SyntaxError):
        return None
    return picture.size


def _match(names: list[str], cards: list[Card], report: ArtReport) -> tuple[Chosen, Chosen]:
    """Return each front's cards and each second face's, and report the files that have none."""
    named = [Named(c.code, c.name, c.set, c.number, c.attributes) for c in cards]
    matches = match_pictures(names, named)
    by_front = {front_of(name): name for name in matches.unknown if is_back(name)}
    backs = {by_front[front]: codes for front, codes in match_pictures(by_front, named).codes.items()}
    reasons = {name: _("It could be any of %s.") % some(found) for name, found in matches.ambiguous.items()}
    reasons |= {
        name: _("Its card already has %s.") % one_line(first) for name, first in matches.beaten.items()
    }
    for name in matches.unknown:
        if name not in backs:
            reasons[name] = (
                _("It is a back. Upload the game's card back under Card faces.")
                if is_back(name)
                else _("No card has this code or name.")
            )
    report.skipped += [Skipped(one_line(name), reason) for name, reason in reasons.items()]
    by_code = {card.code: card for card in cards}
    fronts, seconds = (
        {name: [by_code[code] for code in codes] for name, codes in found.items()}
        for found in (matches.codes, backs)
    )
    return fronts, seconds


def _store(game: Game, archive: Archive, names: list[str], report: ArtReport) -> dict[str, str]:
    """Encode and store the pictures before the game is locked. Return each one's stored name."""

    def encoded(name: str) -> "ContentFile[bytes] | None":
        try:
            return clean_picture(archive.read(name))
        except ValidationError as error:
            report.skipped.append(Skipped(one_line(name), error.messages[0]))
            return None

    stored = {}
    with ThreadPoolExecutor(_ENCODERS) as encoders:
        for done, (name, picture) in enumerate(zip(names, encoders.map(encoded, names), strict=True)):
            reached(_("Storing the pictures"), 5 + 25 * done // len(names))
            if picture:
                stored[name] = store_picture(picture, game)
    return stored
