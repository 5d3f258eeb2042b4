"""Puts a picture together: sky, light, landscape, subject, sparks.

It is twice as wide as high. A card shows the middle square and a banner shows all of it.
"""

import math
from random import Random

from collecting.art.drawings import Drawing
from collecting.art.palettes import PALETTES, Palette, mix
from collecting.art.scenes import SCENES
from collecting.art.subjects import SUBJECTS, draw_subject

WHOLE_PICTURE = 'x="-400" y="-200" width="800" height="400"'


def paint(drawing: Drawing) -> str:
    chance = Random(drawing.variation)
    palette, subject = PALETTES[drawing.palette], SUBJECTS[drawing.subject]
    lean = chance.choice((-14, -7, 0, 9, 16)) if subject.stance == "float" else 0
    size = chance.uniform(0.98, 1.1)
    drop = {"bust": 10, "ground": 8, "float": -2}[subject.stance]
    pose = f"translate(0 {drop}) rotate({lean}) scale({size * chance.choice((-1, 1)):.2f} {size:.2f})"
    return (
        '<svg xmlns="http://www.w3.org/2000/svg" viewBox="-400 -200 800 400" width="800" height="400">'
        + _sky(palette)
        + _specks(chance, "#fff", count=70, largest=1.5, lowest=20)
        + chance.choice((_rays, _rings, _aurora))(chance, palette)
        + _sun(chance, palette)
        + "".join(_layer(drawing, chance, palette, depth) for depth in range(3))
        + f'<g transform="{pose}">{draw_subject(subject, palette)}</g>'
        + (_foreground(drawing, chance, palette) if subject.stance == "ground" else "")
        + _specks(chance, palette.glow, count=34, largest=2.8, lowest=190)
        + f'<rect {WHOLE_PICTURE} fill="url(#vignette)"/></svg>'
    )


def _sky(palette: Palette) -> str:
    return (
        f'<linearGradient id="sky" x2="0" y2="1"><stop stop-color="{palette.zenith}"/>'
        f'<stop offset=".38" stop-color="{palette.sky}"/><stop offset=".75" stop-color="{palette.horizon}"/>'
        '</linearGradient><radialGradient id="light" gradientUnits="userSpaceOnUse" cx="0" cy="-30" r="270">'
        f'<stop offset=".2" stop-color="{palette.horizon}" stop-opacity=".85"/>'
        f'<stop offset="1" stop-color="{palette.horizon}" stop-opacity="0"/></radialGradient>'
        '<radialGradient id="vignette" r=".75">'
        f'<stop offset=".45" stop-color="{palette.zenith}" stop-opacity="0"/>'
        f'<stop offset="1" stop-color="{palette.zenith}" stop-opacity=".7"/></radialGradient>'
        f'<rect {WHOLE_PICTURE} fill="url(#sky)"/>'
    )


def _sun(chance: Random, palette: Palette) -> str:
    x, y, radius = chance.choice(((0, -36, 122), (0, -30, 104), (-104, -92, 50), (96, -84, 62)))
    colour = mix(palette.horizon, "#ffffff", 0.35)
    discs = "".join(
        f'<circle cx="{x}" cy="{y}" r="{radius + halo}" fill="{colour}" opacity="{opacity}"/>'
        for halo, opacity in ((30, 0.08), (13, 0.14), (0, 0.8))
    )
    return f'<rect {WHOLE_PICTURE} fill="url(#light)" opacity=".55"/>{discs}'


def _rays(chance: Random, palette: Palette) -> str:
    count = chance.randint(11, 19)
    edges = [math.pi * step / count for step in range(count * 2)]
    points = [f"{500 * math.cos(angle):.0f} {500 * math.sin(angle) - 30:.0f}" for angle in edges]
    wedges = "".join(f"M0-30L{one} {other}z" for one, other in zip(points[::2], points[1::2], strict=True))
    return f'<path d="{wedges}" fill="url(#light)" opacity=".55"/>'


def _rings(chance: Random, palette: Palette) -> str:
    return "".join(
        f'<circle cy="-30" r="{radius}" fill="none" stroke="{palette.glow}" opacity=".35" '
        f'stroke-width="{width}" stroke-dasharray="{dashes}"/>'
        for radius, width, dashes in (
            (146, 1.5, "none"),
            (157, 8, f"2 {chance.randint(6, 20)}"),
            (168, 1, "60 8"),
        )
    )


def _aurora(chance: Random, palette: Palette) -> str:
    return "".join(
        f'<path d="M-420 {chance.randint(-170, -40)}Q-200 {chance.randint(-260, 20)} '
        f"0 {chance.randint(-170, -90)}"
        f'T420 {chance.randint(-190, -60)}" fill="none" stroke="{palette.glow}" opacity=".11" '
        f'stroke-width="{width}"/>'
        for width in (64, 38, 18, 6)
    )


def _layer(drawing: Drawing, chance: Random, palette: Palette, depth: int) -> str:
    """Far layers fade into the horizon, and mist gathers at the foot of each."""
    far, near = mix(palette.horizon, palette.sky, 0.6), mix(palette.zenith, palette.sky, 0.2)
    colour = mix(far, near, depth / 2)
    if drawing.scene == "clouds":
        colour = mix(palette.horizon, palette.sky, 0.15 + depth * 0.35)
    foot = mix(colour, palette.horizon, 0.45 - depth * 0.2)
    return (
        f'<linearGradient id="layer{depth}" gradientUnits="userSpaceOnUse" x1="0" x2="0" y1="0" y2="170">'
        f'<stop stop-color="{colour}"/><stop offset="1" stop-color="{foot}"/></linearGradient>'
        f'<g fill="url(#layer{depth})">{SCENES[drawing.scene](chance, depth)}</g>'
    )


def _foreground(drawing: Drawing, chance: Random, palette: Palette) -> str:
    """Draw what a standing subject stands in or on."""
    colour = mix(palette.zenith, palette.sky, 0.1)
    if drawing.scene == "sea":
        return f'<g fill="{colour}" transform="translate(0 -34)">{SCENES["sea"](chance, 3)}</g>' + (
            f'<path d="M-400 164H400V200H-400z" fill="{colour}"/>'
        )
    grass = "".join(
        f"M{x + 6} {160 + abs(x) // 9}h-6l{chance.randint(-7, 9)} {-chance.randint(12, 26)}z"
        for x in (chance.randint(-190, 190) for _ in range(26))
    )
    return f'<g fill="{colour}"><path d="M-270 200Q-170 146 0 146T270 200z"/><path d="{grass}"/></g>'


def _specks(chance: Random, colour: str, *, count: int, largest: float, lowest: int) -> str:
    specks = "".join(
        f'<circle cx="{chance.choice((-1, 1)) * chance.randint(70, 400)}" '
        f'cy="{chance.randint(-200, lowest)}" '
        f'r="{chance.uniform(0.5, largest):.1f}" opacity=".{chance.randint(3, 9)}"/>'
        for _ in range(count)
    )
    return f'<g fill="{colour}">{specks}</g>'
