"""The worker's imports of large files: once, by whoever still may, and again after a kill."""

from datetime import timedelta

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.utils import timezone

from collecting.importing.tasks import run_import
from collecting.jobs import leases
from collecting.models import Game
from collecting.models.imports import ImportJob

URL, UPLOAD, LIST = "/admin/games/ember/import/", "a" * 32, b"id,name,rarity\nn1,<b>Newt,Rare\n"


@pytest.fixture
def send(client, creator, game):
    def post(**fields):
        return client.post(URL, {"upload": UPLOAD, "size": len(LIST), "file_name": "list.csv", **fields})

    client.force_login(creator)
    assert post(piece=0, file=SimpleUploadedFile("piece", LIST)).status_code == 204
    return post


def work():
    for job in leases.due(ImportJob.objects.all()):
        run_import(job.pk)


def poll(client):
    return client.get(URL, {"upload": UPLOAD}, headers={"X-Requested-With": "fetch"})


def test_a_list_is_previewed_then_imported_once(client, game, send):
    assert send().json()["saves"] is False
    work()
    assert "&lt;b&gt;Newt" in poll(client).text
    assert game.cards.count() == 12

    send(confirm=1, revision=game.revision)
    job = ImportJob.objects.get()
    assert [send(confirm=1).status_code, send().status_code, poll(client).status_code] == [202] * 3
    assert "list.csv is still running" in send(upload="b" * 32).text
    assert f'data-upload="{UPLOAD}"' in client.get(URL).text
    work()
    assert send(confirm=1).url == poll(client).json()["next"] == "/admin/games/ember/"
    assert (game.cards.count(), ImportJob.objects.get()) == (13, job)


def test_a_killed_job_runs_again_but_not_for_ever(client, game, send):
    send(confirm=1)
    ImportJob.objects.update(tries=1, not_before=timezone.now() + leases.LEASE)
    run_import(ImportJob.objects.get().pk)
    assert poll(client).status_code == 202
    ImportJob.objects.update(tries=leases.MOST_TRIES, not_before=timezone.now() - timedelta(seconds=1))
    work()
    assert "The server was busy, or stopped, each time that it tried this." in poll(client).text
    send(confirm=1)
    ImportJob.objects.update(tries=1)
    work()
    assert game.cards.count() == 13


def test_a_job_is_refused_if_its_creator_has_lost_the_game(client, game, ann, send):
    send(confirm=1)
    Game.objects.update(owner=ann)
    work()
    assert (ImportJob.objects.get().outcome, game.cards.count()) == ({"problem": "You may not do that."}, 12)
    client.force_login(ann)
    assert poll(client).status_code == 400
