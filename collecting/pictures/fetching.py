"""Fetch pictures: downloads what cards' addresses point at, one at a time, in short turns of the worker."""

import time
from datetime import timedelta

from django.conf import settings
from django.core.exceptions import ValidationError
from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from collecting.editing import editing
from collecting.models import Card, Game
from collecting.models.visibility import previewing
from collecting.pictures.faces import show_whole
from collecting.pictures.models import PictureFetch
from collecting.pictures.shapes import are_card_shaped, sample_sizes
from collecting.quotas.checking import QuotaExceeded
from guards import limits, outbound
from guards.images import clean_picture, store_picture
from guards.refusals import Busy, Forbidden, Refusal

SOURCES = {"art": "art_address", "back_art": "back_art_address"}
PAUSE_SECONDS = 0.2  # between two requests
PICTURE_SECONDS = 20
TURN_SECONDS = 5  # after which progress is saved, and other long tasks get the worker
LEASE = timedelta(minutes=2)
LONGEST_RUN = timedelta(hours=12)
USUAL_WAIT, LONGEST_WAIT = 30, 600  # seconds, when a host answers 429
FAILURES_KEPT = 500
Status = PictureFetch.Status


class FetchingOff(Forbidden):
    code = "fetching_off"


class NothingToFetch(Refusal):
    code = "nothing_to_fetch"


class SlowDown(outbound.FetchError):
    """The host has asked for fewer requests."""

    def __init__(self, retry_after: str) -> None:
        super().__init__(_("The host refused it as one request too many."))
        self.seconds = min(int(retry_after[:9]), LONGEST_WAIT) if retry_after.isdecimal() else USUAL_WAIT


def addresses_to_fetch(game: Game, replace: bool = False) -> list[str]:
    """List the addresses of the pictures that cards lack, or with `replace` of all."""
    found: set[str] = set()
    for picture, address in SOURCES.items():
        found.update(_waiting(game, picture, replace).values_list(address, flat=True))
    return sorted(found - {""})


def start_fetch(game: Game, by: User | None, replace: bool = False, whole: bool = False) -> PictureFetch:
    """Begin a run, or return the one under way. The caller queues the task."""
    if not settings.FETCH_PICTURES:
        raise FetchingOff(_("This site's operator has turned Fetch pictures off. Upload a zip instead."))
    with editing(game, by) as edit:
        if running := PictureFetch.objects.filter(game=game, status=Status.RUNNING).first():
            return running
        if not (total := len(addresses_to_fetch(game, replace))):
            raise NothingToFetch(_("No card is waiting for a picture from an address."))
        PictureFetch.objects.filter(game=game).delete()
        edit.note(_("Began to fetch %d pictures") % total)
        return PictureFetch.objects.create(game=game, total=total, replace=replace, show_whole=whole)


def stop_fetch(game: Game) -> None:
    """Stop the run under way. Cards keep what has been saved."""
    PictureFetch.objects.filter(game=game, status=Status.RUNNING).update(status=Status.STOPPED)


def due_fetches() -> QuerySet[PictureFetch]:
    return PictureFetch.objects.filter(status=Status.RUNNING, not_before__lte=timezone.now())


@previewing()
def take_turn(fetch_id: int) -> bool:
    """Fetch for a few seconds, unless another worker is at it, and say whether to go on at once."""
    if not due_fetches().filter(pk=fetch_id).update(not_before=timezone.now() + LEASE):
        return False
    run = PictureFetch.objects.select_related("game").get(pk=fetch_id)
    if run.game.retired or not settings.FETCH_PICTURES or timezone.now() - run.started_at > LONGEST_RUN:
        stop_fetch(run.game)
        return False
    began_after = run.last_address
    left = [address for address in addresses_to_fetch(run.game, run.replace) if address > began_after]
    run.total = run.done + len(left)
    try:
        return _fetch_and_save(run, left)
    except QuotaExceeded as refusal:
        run.refresh_from_db()
        del run.failures[FAILURES_KEPT - 1 :]
        _note_failure(run, left[0] if left else began_after, refusal.detail)
        run.status = Status.STOPPED
        run.save()
        return False


def _fetch_and_save(run: PictureFetch, left: list[str]) -> bool:
    began_after = run.last_address
    pictures, wait = _download_some(run, left)
    run.not_before = timezone.now() + timedelta(seconds=wait)
    if run.done == run.total:
        run.status = Status.FINISHED
    with editing(run.game, None) as edit:
        # Otherwise it was stopped meanwhile, or another worker has taken over.
        unchanged = PictureFetch.objects.filter(pk=run.pk, status=Status.RUNNING, last_address=began_after)
        if not unchanged.select_for_update().exists():
            return False
        run.save()
        for address, name in pictures.items():
            for picture, source in SOURCES.items():
                _waiting(run.game, picture, run.replace).filter(**{source: address}).update(**{picture: name})
        if run.status == Status.FINISHED:
            fetched = dict(run.game.cards.exclude(Q(art="") | Q(art_address="")).values_list("code", "art"))
            edit.note(_("Fetched %(fetched)d pictures; %(failed)d failed") % vars(run))
            if run.show_whole and are_card_shaped(sample_sizes(list(fetched.values()))):
                show_whole(edit, fetched)
    return run.status == Status.RUNNING and not wait


def _waiting(game: Game, picture: str, replace: bool) -> QuerySet[Card]:
    return game.cards.all() if replace else game.cards.filter(**{picture: ""})


def _download_some(run: PictureFetch, addresses: list[str]) -> tuple[dict[str, str], int]:
    """Download until the turn is over, counting in `run`. Return the stored names, and seconds to wait."""
    pictures, ends = {}, time.monotonic() + TURN_SECONDS
    for address in addresses:
        try:
            pictures[address] = _download(address, run.game)
            run.fetched += 1
        except outbound.FetchError as error:
            if isinstance(error, SlowDown) and not run.has_waited:
                run.has_waited = True
                return pictures, error.seconds
            _note_failure(run, address, str(error))
        run.last_address, run.has_waited = address, False
        time.sleep(PAUSE_SECONDS)
        if time.monotonic() > ends:
            break
    return pictures, 0


def _download(address: str, game: Game) -> str:
    answer = outbound.fetch(address, max_bytes=limits.MAX_IMAGE_BYTES, seconds=PICTURE_SECONDS)
    if answer.status == 429:
        raise SlowDown(answer.headers.get("Retry-After", ""))
    if not answer.ok:
        raise outbound.FetchError(_("The host answered with the status %d.") % answer.status)
    try:
        return store_picture(clean_picture(answer.body), game)
    except Busy as error:  # a sweep is deleting this very picture
        raise SlowDown("1") from error
    except ValidationError as error:
        raise outbound.FetchError(error.messages[0]) from error


def _note_failure(run: PictureFetch, address: str, reason: str) -> None:
    run.failed += 1
    if len(run.failures) < FAILURES_KEPT:
        cards = run.game.cards.filter(Q(art_address=address) | Q(back_art_address=address))
        code, name = cards.values_list("code", "name").first() or ("", "")
        run.failures.append({"card": code, "name": name, "address": address, "reason": reason})
