"""What an earlier release stored must migrate, pass the audit and play on. See scripts/save-release."""

import json

import pytest
from django.core.management import call_command

from accounts.models import User
from collecting.models import Game, PackType
from operations.audit.running import audit
from operations.backups.restoring import restore
from operations.backups.saving import back_up
from shop.models import Sealed
from shop.opening import open_sealed
from tabletop.hosting import open_table
from tests.support.release import RELEASES, what_players_see
from tests.support.site import Site

pytestmark = pytest.mark.django_db(transaction=True)
SAVED = sorted(RELEASES.glob("*.zip"))


@pytest.mark.parametrize("backup", SAVED, ids=lambda path: path.stem)
def test_a_saved_release_migrates_and_plays_on(backup):
    restore(backup, replace=True)

    saved = json.loads(backup.with_suffix(".json").read_text())
    assert what_players_see() == {name: {"currencies": {}} | seen for name, seen in saved.items()}
    assert all(pack.recipe and pack.composed for pack in PackType.objects.all())
    ann = User.objects.get(username="ann")
    sealed = Sealed.objects.filter(wallet__user=ann, opened_at=None).values_list("pk", flat=True)
    assert open_sealed(Game.objects.get(slug="ember"), ann, list(sealed)).openings
    assert audit(None).broken == []


def test_a_backup_restores_into_a_site_that_has_never_run(tmp_path):
    site = Site(tmp_path)
    assert "no site here" in site.manage("backup", check=False).stderr
    site.manage("restore", SAVED[-1])
    assert json.loads(site.manage("audit", "--json").stdout)["counts"]["openings"]
    assert list((tmp_path / "uploads").glob("*.webp"))


def test_a_backup_with_an_earlier_schema_is_migrated(game, ann, tmp_path):
    try:
        call_command("migrate", "tabletop", "zero", verbosity=0)
        assert "tabletop_table" not in back_up(tmp_path / "old.zip").tables
    finally:
        call_command("migrate", verbosity=0)
    open_table(game, ann)

    restore(tmp_path / "old.zip", replace=True)

    assert ann.hosted_tables.count() == 0 and open_table(game, ann)
    assert audit().broken == []
