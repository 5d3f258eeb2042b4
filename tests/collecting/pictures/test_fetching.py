import io
import zipfile
from datetime import timedelta

import pytest
from django.utils import timezone

from collecting.display import game_cards
from collecting.gamefile.exporting import export_game
from collecting.gamefile.importing import import_game
from collecting.importing.art import import_art
from collecting.importing.cards import import_cards
from collecting.pictures import fetching
from collecting.pictures.models import PictureFetch
from collecting.quotas.usage import set_quotas
from guards import limits
from guards.exact_json import dumps
from tests.support.card_pictures import finished_card
from tests.support.games import api_client
from tests.support.loopback import loopback_server

FETCH = "/api/v1/games/ember/picture-fetch/"


@pytest.fixture
def host(settings, monkeypatch):
    settings.ALLOW_PRIVATE_ADDRESSES = True
    monkeypatch.setattr(fetching, "PAUSE_SECONDS", 0)
    monkeypatch.setattr(limits, "MAX_IMAGE_BYTES", 200_000)
    odd = {
        "/moved.png": (302, {"Location": "/a.png"}, b""),
        "/gone.png": (404, {}, b""),
        "/page.png": (200, {}, b"<html>"),
        "/huge.png": (200, {}, b"x" * 200_001),
        "/busy.png": (429, {"Retry-After": "60"}, b""),
    }
    with loopback_server(
        lambda got: odd.get(got.path) or (200, {}, finished_card(got.path, (150, 210)))
    ) as server:
        yield server


@pytest.fixture
def listed(make_game, creator, host):
    def make(*files):
        game = make_game(cards=[])
        rows = [f"c{n},Card {n},Common,{host.url}/{file}.png" for n, file in enumerate(files)]
        import_cards(game, "\n".join(["Code,Name,Rarity,Image", *rows]).encode(), creator)
        return game

    return make


def work():
    while fetching.take_turn(PictureFetch.objects.get().pk):
        pass


def test_pictures_are_fetched_once_and_failures_listed(listed, creator, ann, host, monkeypatch):
    monkeypatch.setattr(fetching, "TURN_SECONDS", 0)  # one address in each turn
    game, rest = listed("a", "a", "moved", "gone", "page", "huge"), api_client(creator)
    assert api_client(ann).post(FETCH).status_code == 403
    assert host.url not in api_client(ann).get("/api/v1/games/ember/cards/").text
    assert [rest.post(FETCH, {"show_whole": True}, format="json").status_code for _ in "12"] == [202, 202]
    work()
    run = rest.get(FETCH).json()
    assert (run["status"], run["total"], run["fetched"], run["failed"]) == ("finished", 5, 2, 3)
    reasons = {failure["card"]: failure["reason"] for failure in run["failures"]}
    assert "404" in reasons["c3"] and "not a whole PNG" in reasons["c4"] and "larger than" in reasons["c5"]
    assert len(host.received) == 6
    game.refresh_from_db()
    assert [face.is_picture for face in game_cards(game).cards] == [True] * 3 + [False] * 3
    assert rest.post(FETCH).json()["total"] == 3


def test_a_host_that_asks_for_a_pause_gets_it(listed, creator, host):
    game = listed("a", "busy", "c")
    fetching.start_fetch(game, creator)
    work()
    work()
    assert [got.path for got in host.received] == ["/a.png", "/busy.png"]
    assert PictureFetch.objects.get().not_before > timezone.now() + timedelta(seconds=30)
    PictureFetch.objects.update(not_before=timezone.now())
    work()
    assert PictureFetch.objects.values_list("status", "fetched", "failed").get() == ("finished", 2, 1)


def test_nothing_is_fetched_when_stopped_private_or_turned_off(listed, creator, host, settings):
    game, rest = listed("a"), api_client(creator)
    rest.post(FETCH)
    assert rest.delete(FETCH).status_code == 204
    work()
    settings.ALLOW_PRIVATE_ADDRESSES = False
    rest.post(FETCH)
    work()
    assert "not a public address" in rest.get(FETCH).json()["failures"][0]["reason"]
    settings.FETCH_PICTURES = False
    assert rest.post(FETCH).json()["code"] == "fetching_off"
    assert not host.received and not game.cards.get().art


def test_a_zip_of_cards_is_proposed_whole_and_survives_export(game, creator):
    def zipped(size, *names):
        with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
            for name in names:
                archive.writestr(f"{name}.jpg", finished_card(name, size))
        return file.getvalue()

    assert not import_art(game, zipped((200, 150), "c1"), creator).card_shaped
    assert import_art(game, zipped((150, 210), "r1", "r1 back", "r2"), creator, whole=True).card_shaped
    copy = import_game(dumps(export_game(game) | {"slug": "copy"}).encode(), creator).game
    faces = game_cards(copy).cards
    assert [face.code for face in faces if face.is_picture] == ["r1", "r2"]  # c1 keeps its frame
    assert [face.code for face in faces if face.back_art] == ["r1"]


def test_a_run_stops_at_the_owners_quota_and_says_so(listed, creator):
    game = listed("a", "b")
    set_quotas(creator.pk, {"storage_mb": 0})
    fetching.start_fetch(game, creator)
    work()
    run = PictureFetch.objects.get()
    assert (run.status, run.fetched, game.cards.exclude(art="").count()) == ("stopped", 0, 0)
    assert "has a quota of 0 MB of pictures" in run.failures[0]["reason"]
