"""The colours of a picture."""

import math
from typing import NamedTuple


class Palette(NamedTuple):
    zenith: str
    sky: str
    horizon: str
    body: str
    glow: str


PALETTES = {
    "ember": Palette("#240a1e", "#a02a2a", "#ffb457", "#c4452b", "#ffe066"),
    "moon": Palette("#080c2c", "#27408c", "#a9c8f5", "#5568b0", "#b8f6ff"),
    "tide": Palette("#03202f", "#0b7285", "#9af0dc", "#e0654f", "#c9fff0"),
    "moss": Palette("#08211c", "#2a7347", "#e2f29a", "#8a6238", "#e9ff8a"),
    "dusk": Palette("#1b1145", "#8d3a8c", "#ffb08a", "#5b46a8", "#ffe3a0"),
    "frost": Palette("#12305a", "#4f95cc", "#eefaff", "#5f86b8", "#8ffcff"),
    "dawn": Palette("#35508f", "#e58a8f", "#ffeab0", "#d9772f", "#fff6c2"),
    "void": Palette("#07041a", "#3d1673", "#c565e8", "#48308c", "#6dffd8"),
    "sun": Palette("#5a2a14", "#d98424", "#fff0a8", "#1f8088", "#fffbd6"),
    "storm": Palette("#10151f", "#41526b", "#c5d3d6", "#56657f", "#ffe85c"),
    "rose": Palette("#35103a", "#c2477c", "#ffd6d2", "#a8356b", "#fff0c9"),
    "venom": Palette("#0c1220", "#1c5a55", "#a6e86b", "#6b3f96", "#d0ff4f"),
    "abyss": Palette("#020716", "#0a2f66", "#2bb3d9", "#2c5fa8", "#7dfff2"),
    "meadow": Palette("#1d5fa8", "#66b8e0", "#f6f7c8", "#3f9450", "#fff38a"),
}


def mix(one: str, other: str, share: float) -> str:
    """Return the colour `one`, moved by `share` of the way to `other`."""
    pairs = zip(bytes.fromhex(one[1:]), bytes.fromhex(other[1:]), strict=True)
    return "#" + bytes(round(start + (end - start) * share) for start, end in pairs).hex()


def nearest_palette(colour: str) -> str:
    """Return the name of the palette whose sky is most like a #rrggbb colour. Empty for no colour."""
    if not colour:
        return ""
    wanted = bytes.fromhex(colour[1:])
    return min(PALETTES, key=lambda name: math.dist(wanted, bytes.fromhex(PALETTES[name].sky[1:])))
