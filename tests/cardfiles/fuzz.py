"""Fuzzes the card file readers. Anything but a card list or UnreadableFile is a fault.

    pip install atheris
    python -m tests.cardfiles.fuzz draftmancer -max_total_time=600 -timeout=10

Add each input that it finds to test_bad_input.py.
"""

import sys
import tempfile
from contextlib import suppress
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["cardfiles"]):
    from cardfiles.errors import UnreadableFile
    from cardfiles.reading import read_card_file
    from tests.support.card_files import SAMPLES, game_with

SEEDS = {"tables": "*.csv", "json": "*.json", "draftmancer": "draft*", "forge": "forge*", "lua": "*.lua"}


def main(reader, *flags):
    known = game_with("pocket.json", "configcards.lua", "configbooster.lua")

    def read(data):
        with suppress(UnreadableFile):
            read_card_file(data, known=known)

    with tempfile.TemporaryDirectory() as corpus:
        for seed in SAMPLES.glob(SEEDS[reader]):
            Path(corpus, seed.name).write_bytes(seed.read_bytes())
        atheris.Setup([sys.argv[0], corpus, "-max_len=4096", *flags], read)
        atheris.Fuzz()


if __name__ == "__main__":
    main(*sys.argv[1:])
