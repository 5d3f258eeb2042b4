import json
import shutil
import stat
import threading
import zipfile
from io import StringIO

import pytest
from django.apps import apps
from django.core.files.storage import default_storage
from django.core.management import CommandError, call_command
from django.db import IntegrityError

from accounts.models import User
from collecting.models import Sealed, Wallet
from operations.audit.running import audit
from operations.backups import saving
from operations.backups.restoring import restore
from operations.backups.saving import back_up
from shop.buying import buy
from shop.opening import open_sealed
from tabletop.hosting import open_table
from tests.support.economy import economy, play

pytestmark = pytest.mark.django_db(transaction=True)


def everything():
    models = apps.get_models(include_auto_created=True)
    return {model._meta.label: list(model._base_manager.order_by("pk").values()) for model in models}


@pytest.fixture
def game(make_game, ann):
    game = economy(make_game, description="100% “odd” text \\ \n 🃏")
    play(game, ann)
    open_table(game, ann)
    return game


@pytest.fixture
def backup(game, tmp_path):
    call_command("backup", tmp_path, stdout=StringIO())
    [path] = tmp_path.iterdir()
    return path


def test_a_round_trip_brings_back_every_row_and_upload(game, backup, ann, bob):
    bob.delete()
    before, cover = everything(), default_storage.open(game.cover.name).read()
    play(game, User.objects.create_user("late"))
    default_storage.delete(game.cover.name)

    call_command("restore", backup, "--replace", stdout=StringIO())

    assert everything() == before
    assert default_storage.open(game.cover.name).read() == cover
    assert stat.S_IMODE(backup.stat().st_mode) == 0o600
    open_sealed(game, ann, [buy(game, ann, pack="standard").sealed[0].pk])
    assert audit(None).broken == []
    with pytest.raises(IntegrityError, match="Only the ledger"):
        Wallet.objects.update(balance=1)


@pytest.mark.parametrize("new_seeds", [False, True])
def test_a_seed_that_a_receipt_revealed_does_not_come_back_sealed(game, backup, ann, new_seeds):
    sealed = Sealed.objects.filter(opened_at=None, box=None).order_by("pk").values_list("pk", "secret_seed")
    before = dict(sealed.all())
    open_sealed(game, ann, [opened := min(before)])

    restore(backup, replace=True, new_seeds=new_seeds)

    changed = [pk for pk, seed in sealed.all() if seed != before[pk]]
    assert changed == (list(before) if new_seeds else [opened])
    assert audit().broken == []


def test_neither_command_overwrites_unless_told(backup):
    with pytest.raises(CommandError, match="has accounts already"):
        call_command("restore", backup)
    with pytest.raises(CommandError, match="exists already"):
        call_command("backup", backup)
    with pytest.raises(CommandError, match="cannot be written: No such file"):
        call_command("backup", backup.parent / "nowhere" / "site.zip")


def rewritten(backup, change):
    """A copy in which change(name, data) gives each member, or None to leave it out."""
    path = backup.with_name("changed.zip")
    with zipfile.ZipFile(backup) as old, zipfile.ZipFile(path, "w") as new:
        for name in old.namelist():
            if (data := change(name, old.read(name))) is not None:
                new.writestr(name, data)
    return path


def in_manifest(**more):
    def change(name, data):
        if name != "manifest.json":
            return data
        manifest = json.loads(data)
        return json.dumps(manifest | {key: manifest[key] + items for key, items in more.items()})

    return change


def test_a_damaged_backup_changes_nothing(game, backup, bob, subtests):
    play(game, bob)
    before = everything()
    damage = {
        "a table short of rows": (lambda name, data: b"" if "shop_opening" in name else data, "not a whole"),
        "no uploads": (lambda name, data: None if name.startswith("uploads/") else data, "not a whole"),
        "no manifest": (lambda name, data: None if name == "manifest.json" else data, "not a whole"),
        "a later release": (in_manifest(migrations=[["shop", "9999_later"]]), "from a later release"),
    }
    for name, (change, sentence) in damage.items():
        with subtests.test(name), pytest.raises(CommandError, match=sentence):
            call_command("restore", rewritten(backup, change), "--replace")
    backup.write_bytes(backup.read_bytes()[:-200])
    with pytest.raises(CommandError, match="not a whole"):
        call_command("restore", backup, "--replace")
    assert everything() == before
    assert audit().broken == []


def test_an_upload_cannot_be_restored_outside_its_folder(backup, settings):
    path = rewritten(backup, in_manifest(uploads=["../escaped"]))
    with zipfile.ZipFile(path, "a") as archive:
        archive.writestr("uploads/../escaped", "text")
    with pytest.raises(CommandError, match="not a whole"):
        call_command("restore", path, "--replace")
    assert not (settings.DATA_DIR / "escaped").exists()


def test_a_backup_is_of_one_moment_while_players_carry_on(game, ann, race, tmp_path, monkeypatch):
    halfway, played, write_table = threading.Event(), threading.Event(), saving._write_table

    def pausing(archive, model, pictures):
        table = write_table(archive, model, pictures)
        if model._meta.db_table == "collecting_wallet":
            halfway.set()
            assert played.wait(60)
        return table

    def carry_on():
        assert halfway.wait(60)
        open_sealed(game, ann, [buy(game, ann, pack="standard").sealed[0].pk])
        played.set()

    before = everything()
    monkeypatch.setattr(saving, "_write_table", pausing)
    race([lambda: back_up(tmp_path / "live.zip"), carry_on])
    restore(tmp_path / "live.zip", replace=True)
    assert everything() == before


def test_a_missing_upload_is_reported(game, tmp_path, settings):
    shutil.rmtree(settings.MEDIA_ROOT)
    call_command("backup", tmp_path, stdout=StringIO(), stderr=(errors := StringIO()))
    assert f"{game.cover.name} is not in storage" in errors.getvalue()
