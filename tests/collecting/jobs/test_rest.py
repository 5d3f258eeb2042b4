"""`Prefer: respond-async`: the same answer later, once, and only for whoever still may."""

import io

import pytest
from django.core.files.storage import default_storage
from django.core.files.uploadedfile import SimpleUploadedFile
from django.utils import timezone
from PIL import Image

from accounts.models import User
from collecting.editing.transactions import BeingEdited
from collecting.gamefile.exporting import export_game
from collecting.gamefile.pieces import FOLDER, KEPT_FOR
from collecting.jobs import files, leases
from collecting.jobs.starting import MOST_KEPT
from collecting.jobs.tasks import sweep_jobs
from collecting.models import Game, Job
from tests.support.card_files import zipped
from tests.support.games import api_client, game_file
from tests.support.services import wait_until

GAME, LATER = "/api/v1/games/ember/", {"Prefer": "wait=1, Respond-Async"}
EDIT = {"cards": ["c1", "c2"], "values": {"artist": "Ïda"}}


@pytest.fixture
def api(creator, game):
    return api_client(creator)


def later(api, route="card-edits/", body=EDIT, **headers):
    return api.post(GAME + route, body, format="json", headers=LATER | headers)


def answer_to(api, accepted):
    return api.get(f"{accepted.json()['url']}answer/")


def requests_to(slug):
    """Yield each kind of long request, as its path and the client's options."""
    game, rows = f"/api/v1/games/{slug}/", "Karte;Stufe\nMöwe;Rare\n".encode("cp1252")
    Image.new("RGB", (20, 20)).save(picture := io.BytesIO(), "PNG")
    columns = ["name=Karte", "rarity=Stufe"]
    for dry_run in (True, False):
        form = {"file": SimpleUploadedFile("a.csv", rows), "column": columns, "encoding": "cp1252"}
        yield f"{game}imports/cards/", {"data": form | {"dry_run": dry_run}, "format": "multipart"}
    yield f"{game}imports/cards/", {"data": {"sheet": "1"}, "format": "multipart"}
    art = SimpleUploadedFile("a", zipped({"c1.png": picture.getvalue()}))
    yield f"{game}imports/art/", {"data": {"file": art}, "format": "multipart"}
    for route, body in (
        ("card-edits/", EDIT),
        ("card-edits/", EDIT | {"cards": ["nothing"]}),
        ("variants/", {"chance": 33.33}),
        ("deletions/", {"kind": "card", "keys": ["c3", "c4"]}),
    ):
        yield game + route, {"data": body, "format": "json"}
    yield f"{game}changes/{Game.objects.get(slug=slug).changes.latest('id').pk}/undo/", {}
    for query in ("?dry_run=true", ""):
        document = game_file(slug=slug, name="Ëmber")
        yield f"/api/v1/game-files/{query}", {"data": document, "content_type": "application/yaml"}


def test_a_job_answers_and_saves_what_the_request_would_have(api, make_game, work):
    make_game(slug="twin")
    apart = dict.fromkeys(["slug", "game", "revision", "change", "url"])
    statuses = []
    for (path, options), (twin_path, twin_options) in zip(
        requests_to("ember"), requests_to("twin"), strict=True
    ):
        accepted, at_once = api.post(path, headers=LATER, **options), api.post(twin_path, **twin_options)
        assert (accepted.status_code, api.get(accepted["Location"]).json()["status"]) == (202, "waiting")
        assert answer_to(api, accepted).json()["code"] == "job_running"
        work()
        answer = answer_to(api, accepted)
        assert answer.json() | apart == at_once.json() | apart
        assert (answer.status_code, answer["Content-Type"]) == (at_once.status_code, at_once["Content-Type"])
        ember, twin = (export_game(Game.objects.get(slug=slug)) | apart for slug in ("ember", "twin"))
        assert ember == twin
        statuses.append(api.get(accepted["Location"]).json()["status"])
    assert statuses == ["done", "done", "failed", "done", "done", "failed", *["done"] * 5]
    assert Job.objects.count() == MOST_KEPT


def test_a_request_sent_twice_is_one_job_and_another_must_wait(api, game, work):
    before = set(default_storage.listdir(FOLDER)[1]) if default_storage.exists(FOLDER) else set()
    first = later(api, **{"Idempotency-Key": "k"})
    assert later(api).json()["id"] == first.json()["id"]
    refused = later(api, "variants/", {})
    assert (refused.status_code, refused.json()["job"]) == (409, first.json()["id"])
    assert not game.cards.filter(artist="Ïda").exists()
    work()
    again = later(api, **{"Idempotency-Key": "k"})
    assert (again["Idempotent-Replay"], again["Location"]) == ("true", first["Location"])
    assert set(default_storage.listdir(FOLDER)[1]) - before == {f"job-{Job.objects.get().pk}-answer"}


def test_a_job_that_landed_before_its_worker_was_killed_is_not_done_again(api, game, work, monkeypatch):
    def killed(*arguments):
        raise SystemExit

    accepted = later(api, "variants/", {})
    with monkeypatch.context() as patch, pytest.raises(SystemExit):
        patch.setattr(files, "keep", killed)
        work()
    work()
    assert api.get(accepted["Location"]).json()["status"] == "running"  # its lease holds
    Job.objects.update(not_before=timezone.now())
    work()
    assert (answer_to(api, accepted).json()["cards"], game.cards.count()) == (12, 24)


@pytest.mark.parametrize(("busy", "status"), [(leases.MOST_TRIES - 1, 200), (leases.MOST_TRIES, 500)])
def test_a_job_that_finds_the_game_busy_is_tried_again_but_not_for_ever(api, work, monkeypatch, busy, status):
    def refuse(*arguments):
        raise BeingEdited

    accepted = later(api)
    with monkeypatch.context() as patch:
        patch.setattr("collecting.editing.bulk.change_cards", refuse)
        for _ in range(busy):
            work()
    work()
    assert answer_to(api, accepted).status_code == status


@pytest.mark.parametrize("loss", ["game", "account"])
def test_a_job_is_refused_if_its_sender_no_longer_may(api, creator, game, ann, work, loss):
    accepted = later(api)
    assert later(api_client(ann)).status_code == 403
    assert api_client(ann).get(accepted["Location"]).status_code == 404
    if loss == "game":
        Game.objects.update(owner=ann)
    else:
        User.objects.filter(pk=creator.pk).update(is_active=False)
    work()
    assert (Job.objects.get().answer_status, game.cards.filter(artist="Ïda").count()) == (403, 0)
    assert answer_to(api, accepted).status_code == (404 if loss == "game" else 401)


def test_old_jobs_are_forgotten(api, work):
    accepted = later(api)
    work()
    sweep_jobs()
    assert answer_to(api, accepted).json() == {"changed": 2}
    Job.objects.update(not_before=timezone.now() - KEPT_FOR)
    sweep_jobs()
    assert answer_to(api, accepted).status_code == 404


@pytest.mark.both_databases
def test_the_real_worker_answers_a_job(site, api, game):
    accepted = later(api, **{"Idempotency-Key": "k"})
    wait_until(lambda: Job.objects.get().answer_status)
    assert answer_to(api, accepted).json() == {"changed": 2}
    assert game.cards.filter(artist="Ïda").count() == 2
