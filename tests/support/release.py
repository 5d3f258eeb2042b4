"""Saves a small site as this release stores it, with what players see and programs use."""

import gzip
import json
import os
import tomllib
from pathlib import Path

import django

ROOT = Path(__file__).resolve().parents[2]
RELEASES = ROOT / "tests" / "operations" / "releases"


def what_players_see():
    from accounts.models import User
    from tests.support.faults.books import found_by
    from tests.support.games import api_client

    seen = {}
    for name in ("ann", "bob"):
        client = api_client(User.objects.get(username=name))
        found = found_by(lambda route, client=client: client.get(f"/api/v1/games/ember/{route}").json())
        seen[name] = found | {"ledger": sorted(found["ledger"].elements())}
    return json.loads(json.dumps(seen))


def main():
    os.environ |= {"DJANGO_SETTINGS_MODULE": "tests.settings", "DATABASE_URL": "", "REDIS_URL": ""}
    django.setup()
    from django.core.management import call_command

    from accounts.models import User
    from collecting.gamefile.importing import import_game
    from tests.support.economy import economy, play
    from tests.support.games import GAME_FILES, game_file
    from tests.support.neighbours.world import things_in
    from tests.support.surface import surface

    call_command("migrate", verbosity=0)
    creator, ann, bob = map(User.objects.create_user, ("creator", "ann", "bob"))
    game = economy(lambda **keys: import_game(game_file(**keys), creator).game)
    things_in(game, ann)
    play(game, bob)
    for example in sorted(GAME_FILES.glob("*.yaml")):  # every way to compose a pack
        import_game(example.read_bytes(), creator)

    version = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["version"]
    (backup := RELEASES / f"{version}.zip").unlink(missing_ok=True)
    call_command("backup", backup)
    (RELEASES / f"{version}.json").write_text(json.dumps(what_players_see()) + "\n")
    (RELEASES / f"{version}.surface.json.gz").write_bytes(
        gzip.compress(json.dumps(surface()).encode(), mtime=0)
    )


if __name__ == "__main__":
    main()
