"""Fuzzes the game file's reader. Anything but a document or a refusal is a fault.

    pip install atheris
    python -m tests.collecting.fuzz_game_file -max_total_time=600 -timeout=10

Add each input that it finds to tests/guards/test_bad_input.py.
"""

import json
import os
import sys
import tempfile
from contextlib import suppress
from pathlib import Path

import atheris
import django

GAMES = Path(__file__).parents[1] / "games"
ANCHORS = b"base: &a {cost: 1, size: [1, 2]}\npacks:\n  - {<<: *a, name: ~}\n  - <<: [*a, *a]\n...\n---\n"


def main(*flags):
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    with atheris.instrument_imports(include=["collecting.gamefile", "cardfiles.text", "guards.exact_json"]):
        django.setup()
        from collecting.gamefile.syntax import parse
        from guards.refusals import Refusal

    def read(data):
        with suppress(Refusal):
            parse(data)

    with tempfile.TemporaryDirectory() as corpus:
        Path(corpus, "anchors").write_bytes(ANCHORS)
        for seed in GAMES.glob("invalid/*.yaml"):
            Path(corpus, seed.name).write_bytes(seed.read_bytes())
            Path(corpus, f"{seed.stem}.json").write_text(json.dumps(parse(seed.read_bytes())))
        atheris.Setup([sys.argv[0], corpus, "-max_len=2048", *flags], read)
        atheris.Fuzz()


if __name__ == "__main__":
    main(*sys.argv[1:])
