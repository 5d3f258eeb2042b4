"""The creatures, figures, relics and places at the centre of a picture.

Each is a block in outlines/*.txt: a heading "[name stance]", then a shape on each line, back to front.
A shape is a paint followed by an SVG path, or by "o x y radius" for a disc. The origin is the middle
of the picture and the ground is at y = 135. A shape is the right half, mirrored with more light on the
left, unless "!" follows its paint. "paint:4" strokes the path 4 wide instead of filling it.
"""

import re
from dataclasses import dataclass
from pathlib import Path

from collecting.art.palettes import Palette, mix

HEADING = re.compile(r"^\[(\w+) (bust|ground|float)\]$", re.MULTILINE)
SHAPE = re.compile(r"(?P<paint>[a-z]+)(?P<whole>!)?(?::(?P<width>[\d.]+))? (?P<path>.+)")
MIRROR = ' transform="scale(-1 1)"'


@dataclass(frozen=True)
class Shape:
    paint: str
    path: str
    mirrored: bool
    width: float


@dataclass(frozen=True)
class Subject:
    stance: str
    shapes: tuple[Shape, ...]


def _shape(line: str) -> Shape:
    match = SHAPE.fullmatch(line)
    if not match:
        raise ValueError(f"Not a shape: {line}")
    path, mirrored = match["path"], not match["whole"]
    if path.startswith("o "):
        x, y, radius = map(int, path.split()[1:])
        arc = f"a{radius} {radius} 0 0 1 0 "
        path = f"M{x} {y - radius}{arc}{2 * radius}"
        if x or not mirrored:
            path += f"{arc}{-2 * radius}"
    return Shape(match["paint"], path, mirrored, float(match["width"] or 0))


def _read_outlines() -> dict[str, Subject]:
    files = sorted(Path(__file__).with_name("outlines").glob("*.txt"))
    parts = HEADING.split("\n".join(file.read_text() for file in files))[1:]
    return {
        name: Subject(stance, tuple(map(_shape, lines.strip().splitlines())))
        for name, stance, lines in zip(parts[::3], parts[1::3], parts[2::3], strict=True)
    }


SUBJECTS = _read_outlines()


def draw_subject(subject: Subject, palette: Palette) -> str:
    ink = mix(palette.zenith, "#000000", 0.45)
    solid = [shape for shape in subject.shapes if shape.paint != "beam" and not 0 < shape.width < 4]
    return (
        _paints(palette, ink)
        + '<g stroke-linecap="round" stroke-linejoin="round" fill="none">'
        + f'<g stroke="{palette.glow}" opacity=".3">{"".join(_edge(shape, 12) for shape in solid)}</g>'
        + f'<g stroke="{ink}">{"".join(_edge(shape, 4.5) for shape in solid)}</g>'
        + "".join(_painted(shape, palette, ink) for shape in subject.shapes)
        + "</g>"
    )


def _paints(palette: Palette, ink: str) -> str:
    """Return two gradients for each paint: one for the lit side and one for the shaded."""
    colours = {
        "dark": ink,
        "deep": mix(palette.body, ink, 0.5),
        "body": palette.body,
        "light": mix(palette.body, mix(palette.horizon, "#ffffff", 0.5), 0.42),
        "pale": mix("#fffaf0", palette.horizon, 0.25),
        "gold": "#f0b845",
    }
    return "".join(
        f'<linearGradient id="{paint}-{side}" gradientUnits="userSpaceOnUse" '
        'x1="0" x2="0" y1="-130" y2="200">'
        f'<stop stop-color="{mix(mix(colour, palette.horizon, 0.1), ink, shade)}"/>'
        f'<stop offset=".5" stop-color="{mix(colour, palette.zenith, shade + 0.05)}"/>'
        f'<stop offset="1" stop-color="{mix(colour, palette.zenith, shade + 0.45)}"/></linearGradient>'
        for paint, colour in colours.items()
        for side, shade in (("lit", 0), ("shaded", 0.22))
    )


def _both_sides(shape: Shape, left: str, right: str) -> str:
    if not shape.mirrored:
        return f'<path d="{shape.path}" {left}/>'
    return f'<path d="{shape.path}" {right}/><path d="{shape.path}" {left}{MIRROR}/>'


def _edge(shape: Shape, width: float) -> str:
    stroke = f'stroke-width="{shape.width + width}"'
    return _both_sides(shape, stroke, stroke)


def _painted(shape: Shape, palette: Palette, ink: str) -> str:
    def coat(colour: str) -> str:
        if shape.width:
            return f'stroke="{colour}" stroke-width="{shape.width}"'
        return f'fill="{colour}" stroke="{colour}" stroke-width=".7"'

    if shape.paint == "beam":
        beam = f'fill="{palette.glow}" opacity=".4"'
        return _both_sides(shape, beam, beam)
    if shape.paint == "glow":
        halo = f'<g stroke="{palette.glow}" opacity=".14">{_edge(shape, 13)}{_edge(shape, 6)}</g>'
        return halo + _both_sides(shape, coat(palette.glow), coat(mix(palette.glow, palette.sky, 0.1)))
    shadow = f'<g stroke="{ink}" opacity=".22">{_edge(shape, 3)}</g>' if shape.width > 4 else ""
    return shadow + _both_sides(shape, coat(f"url(#{shape.paint}-lit)"), coat(f"url(#{shape.paint}-shaded)"))
