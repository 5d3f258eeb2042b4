"""Whatever is exported comes back."""

import base64
import io
import json
import os
import zipfile

import pytest
from django.core.files.storage import default_storage
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError, call_command

from collecting.editing import editing
from collecting.editing.deleting import restore
from collecting.gamefile import importing, pieces
from collecting.gamefile.archive import stream_archive
from collecting.gamefile.exporting import export_game
from collecting.gamefile.importing import import_game
from collecting.gamefile.syntax import as_yaml
from collecting.importing.tasks import run_import
from collecting.models import Game
from collecting.models.imports import ImportJob
from guards import limits
from guards.exact_json import dumps
from guards.refusals import Invalid, TooLarge
from tests.support.card_files import zipped
from tests.support.games import GAME_FILES, api_client, cards, game_file
from tests.support.imports import delete, picture

ATTRIBUTES = {"health": 3, "code": "007", "three": "3", "half": 0.5, "huge": 1e22, "flies": True}
ATTRIBUTES |= {"yes": "true", "name": "null", "colour": "", "tags": ["No", 2, "1.50"], "7": -1}


def copy_of(game, owner, write=as_yaml):
    return import_game(write(export_game(game) | {"slug": "copy"}).encode(), owner).game


def same(one, other):
    return export_game(one) | {"slug": ""} == export_game(other) | {"slug": ""}


@pytest.fixture
def pictured(make_game):
    return make_game(
        cards=[card | {"art": picture(20 * (number % 3))} for number, card in enumerate(cards())],
        packs=[{"slug": "p", "name": "P", "art": picture(200)}],
        currencies=[{"code": "dust", "name": "Dust", "icon": picture(250)}],
        cover=picture(100),
    )


@pytest.mark.parametrize("path", sorted(GAME_FILES.glob("*.yaml")), ids=lambda path: path.stem)
def test_a_game_imported_over_itself_does_not_change(path, load_game, creator):
    game = load_game(path.stem)
    digests = list(game.pack_types.values_list("recipe_digest"))
    assert not import_game(as_yaml(export_game(game)).encode(), creator).diff
    assert list(game.pack_types.values_list("recipe_digest")) == digests


@pytest.mark.parametrize("write", [as_yaml, dumps])
def test_attributes_keep_their_types(make_game, ann, write):
    game = make_game(cards=[cards()[0] | {"attributes": ATTRIBUTES, "text": "12"}])
    found = copy_of(game, ann, write).cards.get().attributes
    assert found == ATTRIBUTES
    assert [type(found[name]) for name in ("health", "flies", "half")] == [int, bool, float]
    assert make_game(cards=cards(1, 0)).cards.get().attributes == ATTRIBUTES


@pytest.mark.parametrize("gone", ["card", "deck"])
def test_a_pack_that_names_something_deleted_comes_back_still_to_mend(make_game, ann, gone):
    tiers = [{"name": "All", "always": 1, "entries": [{"card": "r1"}, {"deck": "d"}]}]
    game = make_game(
        decks=[{"code": "d", "name": "D", "cards": {"c1": 1}}],
        packs=[{"slug": "p", "name": "P", "cost": 1, "size": 1, "tiers": tiers}],
    )
    delete(game, game.cards.get(code="r1") if gone == "card" else game.decks.get())
    copy = copy_of(game, ann)
    assert same(game, copy)
    assert copy.pack_types.get().problem == game.pack_types.get().problem != ""
    assert not import_game(as_yaml(export_game(game)).encode(), game.owner).diff
    if gone == "card":
        with editing(copy, ann) as edit:
            restore(edit, "card", "r1")
        assert copy.pack_types.get().on_sale


def test_the_archive_holds_each_picture_once_and_comes_back(pictured, creator, client, tmp_path):
    before = export_game(pictured)
    call_command("export_game", "ember", "--archive", path := tmp_path / "ember.zip")
    archive = zipfile.ZipFile(path)
    assert len(archive.namelist()) == 1 + 6
    assert b"data:" not in archive.read("game.json")
    client.force_login(creator)
    downloads = [
        client.get("/admin/games/ember/settings/archive/"),
        api_client(creator).get("/api/v1/games/ember/archive/"),
    ]
    for download in downloads:
        assert (
            zipfile.ZipFile(io.BytesIO(b"".join(download.streaming_content))).namelist() == archive.namelist()
        )
    again = api_client(creator).post("/api/v1/game-files/", path.read_bytes(), content_type="application/zip")
    assert again.json()["diff"]["changes"] == []
    Game.objects.update(slug="first")
    call_command("import_game", path, "--owner=creator", stdout=io.StringIO())
    assert export_game(Game.objects.get(slug="ember")) == before
    with pytest.raises(CommandError, match="cannot be written"):
        call_command("export_game", "ember", "--archive", tmp_path / "nowhere" / "ember.zip")


def test_the_archive_is_written_a_picture_at_a_time(pictured):
    assert len([piece for piece in stream_archive(pictured) if piece]) == 1 + 6


def test_a_zip_made_by_hand_is_read_and_a_bad_one_is_refused_with_its_cause(creator, monkeypatch):
    png, file = base64.b64decode(picture().partition(",")[2]), game_file(cover="art/a.png")
    whole = zipped({"ember/game.yaml": file, "ember/art/a.png": png})
    for data, cause in [
        (whole[:-30], "cut short"),
        (zipped({"cards.csv": b"name"}), "game.json"),
        (zipped({"game.json": file}), "no file “art/a.png”"),
        (zipped({"game.json": file, "art/a.png": b"text"}), "cover.*not a whole"),
    ]:
        with pytest.raises(Invalid, match=cause):
            import_game(data, creator)
    monkeypatch.setattr(importing, "UPLOADED", importing.Size(100, 100))
    for data in (whole, file):
        with pytest.raises(TooLarge):
            importing.upload_game(data, creator)
    assert not Game.objects.exists()
    assert import_game(whole, creator).game.cover


def test_the_command_reads_a_game_file_that_no_request_could_hold(creator, tmp_path):
    (file := tmp_path / "large.json").write_bytes(b"{" + b" " * limits.MAX_REQUEST_BYTES + game_file()[1:])
    call_command("import_game", file, "--owner=creator", "--json", stdout=(out := io.StringIO()))
    assert json.loads(out.getvalue())["counts"]["cards"] == 12


def test_the_admin_takes_a_large_file_in_pieces(creator, ann, client):
    def send(upload, number, data):
        fields = {"upload": upload, "piece": number, "file": SimpleUploadedFile("piece", data)}
        return client.post("/admin/upload/", fields).status_code

    def confirm():
        sent = client.post("/admin/upload/", {"upload": upload, "size": len(file), "confirm": 1})
        assert (sent.status_code, Game.objects.count()) == (202, 0)
        run_import(ImportJob.objects.latest("pk").pk)
        return client.get("/admin/upload/", {"upload": upload}, headers={"X-Requested-With": "fetch"})

    file, upload = game_file(), os.urandom(16).hex()
    client.force_login(creator)
    assert [send("0" * 32, 0, b"left behind"), send(upload, 0, file[:99])] == [204, 204]
    assert [send(upload, 64, b"x"), send("../x", 0, b"x")] == [413, 400]
    assert "Part of the file is missing" in confirm().text
    send(upload, 1, file[99:])
    assert len(default_storage.listdir(pieces.FOLDER)[1]) == 2
    client.force_login(ann)
    assert "Part of the file is missing" in confirm().text
    client.force_login(creator)
    assert confirm().json() == {"next": "/admin/games/ember/"}
    assert default_storage.listdir(pieces.FOLDER)[1] == []
