from datetime import timedelta

import pytest
from django.core.files.base import ContentFile
from django.core.files.storage import default_storage
from django.core.management import call_command
from django.test import Client
from django.utils import timezone

from cardgame.environment import upload_storage
from collecting.editing import editing
from collecting.editing.deleting import restore
from collecting.editing.games import delete_game
from collecting.gamefile.history import recorded
from collecting.gamefile.undoing import undo
from collecting.models import Card, ChangeDiff, Game, GameUsage
from collecting.pictures.sweeping import sweep_pictures
from guards.images import clean_picture, store_picture
from guards.models import StoredPicture
from guards.refusals import Busy
from operations.backups.saving import back_up
from shop.granting import grant
from tests.support.admin import picture
from tests.support.clock import at
from tests.support.proxies import object_store


@pytest.fixture(autouse=True)
def own_uploads(settings, tmp_path):
    settings.MEDIA_ROOT = tmp_path / "uploads"


def paint(game, code, colour):
    card = game.cards.get(code=code)
    card.art = picture(colour)
    with editing(game, None) as edit:
        return edit.save(card).art.name


def sweep(*days):
    """Sweep this many days from now, and return how many pictures went."""
    now, removed = timezone.now(), 0
    for each in days:
        with at((now + timedelta(days=each)).isoformat()):
            removed += sweep_pictures()
    return removed


def served(name):
    return [Client().get(f"/media/{folder}{name}").status_code == 200 for folder in ("", "small/")]


@pytest.mark.parametrize("where", ["disk", "s3"])
def test_replaced_pictures_and_abandoned_pieces_go_after_a_day(game, make_game, where, settings, monkeypatch):
    with object_store() as (_store, environment):
        if where == "s3":
            for name, value in environment.items():
                monkeypatch.setenv(name, value)
            settings.STORAGES = settings.STORAGES | {"default": upload_storage()}
        old, shared = paint(game, "c1", "red"), paint(game, "c2", "green")
        paint(make_game(slug="two"), "c1", "green")
        assert served(old) == [True, True]
        new, _ = paint(game, "c1", "blue"), paint(game, "c2", "blue")
        for name in ("incoming/1-abc-0", "notes.txt"):
            default_storage.save(name, ContentFile(b"x"))
        assert sweep(0, 0.9) == 0
        assert sweep(1.1) == 1
        assert (served(old), served(new), served(shared)) == ([False] * 2, [True] * 2, [True] * 2)
        assert (default_storage.exists("incoming/1-abc-0"), default_storage.exists("notes.txt")) == (
            False,
            True,
        )


def test_a_deleted_card_keeps_its_picture_for_a_month_or_for_its_holders(game, creator, ann):
    held, restored, forgotten = (
        paint(game, *each) for each in (("c1", "red"), ("c2", "tan"), ("c3", "blue"))
    )
    grant(game, ann, card="c1", by=creator)
    with editing(game, None) as edit:
        for card in game.cards.exclude(art=""):
            edit.delete(card)
    assert sweep(0, 29) == 0
    with editing(game, None) as edit:
        restore(edit, "card", "c2")
    assert sweep(31, 32, 34) == 1
    assert [default_storage.exists(name) for name in (held, restored, forgotten)] == [True, True, False]
    assert not Card.with_retired.get(code="c3").art


def test_what_an_undo_needs_is_kept_and_backed_up_within_the_quota(game, settings, tmp_path):
    names = [paint(game, "c1", "red")]
    for colour in ("green", "blue"):
        with editing(game, None) as edit, recorded(edit, "Repainted"):
            names.append(paint(game, "c1", colour))
    assert sweep(0, 400) == 0
    assert set(names) <= set(back_up(tmp_path / "site.zip").uploads)
    undo(ChangeDiff.objects.latest("pk").change, None)
    assert game.cards.get(code="c1").art.name == names[1]
    settings.QUOTAS = settings.QUOTAS | {"storage_mb": 0}
    assert sweep(401, 403) == 1
    assert (ChangeDiff.objects.count(), default_storage.exists(names[0])) == (1, False)


def test_an_upload_outruns_the_sweep_or_is_told_to_try_again(game, monkeypatch):
    red = clean_picture(picture("red").read())
    store_picture(red, game)
    sweep(0)
    store_picture(red, game)  # as an import would, whose rows come later
    assert sweep(2) == 0
    delete = default_storage.delete

    def upload_meanwhile(name):
        with pytest.raises(Busy):
            store_picture(red, game)
        delete(name)

    monkeypatch.setattr(default_storage, "delete", upload_meanwhile)
    assert sweep(4) == 1
    assert default_storage.exists(store_picture(red, game))


def test_a_deleted_game_is_cleared_and_an_unplayed_one_erased(game, make_game, creator, ann):
    unplayed = make_game(slug="two", boxes=[{"slug": "box", "name": "Box", "pack": "standard", "count": 2}])
    paint(game, "c1", "red"), paint(unplayed, "c1", "green")
    grant(game, ann, card="c1", by=creator)
    delete_game(game, creator), delete_game(unplayed, creator)
    assert sweep(0, 1.1) == 2
    assert [each.pk for each in Game.with_retired.all()] == [game.pk]
    assert (Card.with_retired.count(), Card.with_retired.exclude(art="").count()) == (12, 0)
    call_command("audit")


def test_an_earlier_releases_pictures_are_measured_and_swept(game):
    stale, shown = paint(game, "c1", "red"), paint(game, "c1", "green")
    StoredPicture.objects.all().delete()
    GameUsage.objects.update(picture_bytes=0)
    call_command("sweep_pictures", "--now")
    assert GameUsage.objects.get().picture_bytes == default_storage.size(shown)
    assert not default_storage.exists(stale)
