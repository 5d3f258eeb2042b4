"""Gives cards their art from a zip of pictures, each named by a card's code or name."""

import io
import re
import warnings
from collections import defaultdict
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from pathlib import PurePosixPath

from django.core.exceptions import ValidationError
from django.core.files.storage import default_storage
from django.utils.translation import gettext as _
from PIL import Image

from accounts.models import User
from cardfiles import limits as file_limits
from cardfiles.archives import Archive
from cardfiles.words import bare, counted, folded, one_line, some
from collecting.editing import editing
from collecting.importing.cards import refusing_unreadable_files
from collecting.models import Card, Game
from guards import limits
from guards.images import clean_picture
from guards.refusals import Invalid

MAX_ZIP_BYTES = limits.MAX_REQUEST_BYTES
MAX_UNPACKED_BYTES = 300 * limits.MEGABYTE
MAX_MEGAPIXELS = 2_000  # over all of one zip's pictures
_ENCODERS = 2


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

    def summary(self) -> str:
        cards = sum(len(match.codes) for match in self.matched)
        pictures = counted(len(self.matched), "picture")
        return f"{pictures} matched {counted(cards, 'card')}; {len(self.skipped):,} skipped."


def import_art(game: Game, data: bytes, by: User | None, dry_run: bool = False) -> ArtReport:
    """A dry run matches names and reads each picture's header, but decodes and stores none."""
    report = ArtReport(dry_run)
    cards = list(game.cards.only("game_id", "code", "name", "set", "number", "art"))
    if not cards:
        raise Invalid(_("The game has no cards yet. Import the card list first."), "file")
    with refusing_unreadable_files():
        file_limits.check_size(len(data), MAX_ZIP_BYTES)
        archive = Archive(data, MAX_UNPACKED_BYTES)
        chosen = _match(_pictures(archive, report), cards, report)
        stored = dict.fromkeys(chosen, "") if dry_run else _store(archive, list(chosen), report)
    for name in stored:
        report.matched.append(Match(one_line(name), [card.code for card in chosen[name]]))
    if not dry_run and stored:
        with editing(game, by) as edit:
            for name, picture in stored.items():
                game.cards.filter(pk__in=[card.pk for card in chosen[name]]).update(art=picture)
            edit.note(_("Imported art: %s") % report.summary())
    given = {card.pk for name in stored for card in chosen[name]}
    report.cards_without_art = sum(not card.art and card.pk not in given for card in cards)
    return report


def _pictures(archive: Archive, report: ArtReport) -> list[str]:
    names, pixels = [], 0
    for name in archive.names:
        if archive.size(name) > limits.MAX_IMAGE_BYTES:
            problem = _("It is larger than %d MB.") % (limits.MAX_IMAGE_BYTES // limits.MEGABYTE)
        elif not (size := _pixels(archive.read(name))):
            problem = _("It is not a PNG, JPEG or WebP picture.")
        elif size > limits.MAX_IMAGE_PIXELS:
            problem = _("It has more than %d megapixels.") % (limits.MAX_IMAGE_PIXELS // 10**6)
        else:
            names.append(name)
            pixels += size
            continue
        report.skipped.append(Skipped(one_line(name), problem))
    file_limits.at_most(pixels // 10**6, MAX_MEGAPIXELS, "megapixels of pictures")
    return names


def _pixels(data: bytes) -> int:
    try:
        with warnings.catch_warnings(action="ignore"):
            picture = Image.open(io.BytesIO(data), formats=("PNG", "JPEG", "WEBP"))
    except Image.DecompressionBombError:
        return limits.MAX_IMAGE_PIXELS + 1
    except (OSError, ValueError, SyntaxError):
        return 0
    return picture.width * picture.height


def _loose(text: str) -> str:
    """Equal for "007 Ash Sprite" and "7-ash_sprite"."""
    return bare(re.sub(r"(?<!\d)0+(?=\d)", "", text))


# What a file may be named, surest first: how to compare, and what with.
_NAMINGS: list[tuple[Callable[[str], str], str]] = [
    (str, "{code}"),
    (folded, "{code}"),
    (folded, "{name}"),
    (_loose, "{number} {name}"),
    (_loose, "{set} {number}"),
    (_loose, "{code}"),
    (_loose, "{name}"),
]


def _match(names: list[str], cards: list[Card], report: ArtReport) -> dict[str, list[Card]]:
    """Each file's cards. Printings of one name share its picture, except those that have their own."""
    chosen: dict[str, list[Card]] = {}
    taken: dict[int, str] = {}
    waiting = dict.fromkeys(names)
    for key, pattern in _NAMINGS:
        index = defaultdict(list)
        for card in cards if waiting else ():
            index[key(pattern.format_map(vars(card)))].append(card)
        for name in list(waiting):
            stem = key(PurePosixPath(name).stem)
            if not (found := stem and index.get(stem)):
                continue
            del waiting[name]
            free = [card for card in found if card.pk not in taken]
            if len({folded(card.name) for card in found}) > 1:
                reason = _("It could be any of %s.") % some(card.name for card in found)
                report.skipped.append(Skipped(one_line(name), reason))
            elif free:
                chosen[name] = free
                taken |= {card.pk: name for card in free}
            else:
                reason = _("Its card already has %s.") % one_line(taken[found[0].pk])
                report.skipped.append(Skipped(one_line(name), reason))
    report.skipped += [Skipped(one_line(name), _("No card has this code or name.")) for name in waiting]
    return chosen


def _store(archive: Archive, names: list[str], report: ArtReport) -> dict[str, str]:
    """Encodes and stores the pictures before the game is locked. Returns each one's stored name."""

    def store(name: str) -> str:
        try:
            picture = clean_picture(archive.read(name))
        except ValidationError as error:
            report.skipped.append(Skipped(one_line(name), error.messages[0]))
            return ""
        stored = str(picture.name)
        return stored if default_storage.exists(stored) else default_storage.save(stored, picture)

    with ThreadPoolExecutor(_ENCODERS) as encoders:
        return {
            name: stored for name, stored in zip(names, encoders.map(store, names), strict=True) if stored
        }
