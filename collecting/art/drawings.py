"""What a drawing is called, and where it is served.

A drawing is named by up to three words in any order: a subject, a scene and a palette, as in
"owl forest moon". The seed picks whichever is left out, and varies the picture.
"""

import hashlib
import re
from dataclasses import dataclass

from collecting.art.keywords import hinted_words
from collecting.art.palettes import PALETTES
from collecting.art.scenes import SCENES
from collecting.art.subjects import SUBJECTS

# Part of every URL, which browsers keep for ever: raise it when the pictures change.
EDITION = 1

VOCABULARY = (tuple(SUBJECTS), tuple(SCENES), tuple(PALETTES))


@dataclass(frozen=True)
class Drawing:
    subject: str
    scene: str
    palette: str
    variation: int


def is_drawing(text: str) -> bool:
    """Say whether the text names at most one subject, one scene and one palette, and nothing else."""
    words = _words(text)
    found = [sum(word in choices for word in words) for choices in VOCABULARY]
    return max(found) <= 1 and sum(found) == len(words)


def choose(drawing: str, seed: str, about: str = "") -> Drawing:
    """Choose what to draw.

    What `drawing` leaves out comes from `about`, such as a card's name and type, or else from the seed.
    """
    digest = hashlib.sha256(seed.encode(errors="replace")).digest()
    words = _words(drawing) + hinted_words(about)
    subject, scene, palette = (
        next((word for word in words if word in choices), choices[byte % len(choices)])
        for choices, byte in zip(VOCABULARY, digest, strict=False)
    )
    return Drawing(subject, scene, palette, variation=int.from_bytes(digest[-2:]))


def drawing_url(drawing: str, seed: str, about: str = "") -> str:
    chosen = choose(drawing, seed, about)
    return f"/art/{EDITION}/{chosen.subject}-{chosen.scene}-{chosen.palette}-{chosen.variation}.svg"


def _words(text: str) -> list[str]:
    return re.findall(r"[^\s,/-]+", text.lower())
