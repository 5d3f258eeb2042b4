"""Draws a card, or a game's card back, as a JPEG, for programs that cannot show a web page."""

import base64
import io
import subprocess
import sys
import unicodedata
from functools import cache
from pathlib import Path
from textwrap import wrap

from django.contrib.staticfiles import finders
from django.core.files.storage import default_storage
from django.template.loader import render_to_string
from PIL import Image, ImageFont

from collecting.art.drawings import Drawing
from collecting.art.picture import paint
from collecting.attributes.settings import as_text
from collecting.display import CardFace
from collecting.templatetags.tints import ink_on
from guards.caching import kept

PLATE, DEFAULT_TINT = "#151126", "#6d5bd0"
FONTS = Path(__file__).with_name("fonts")
DISPLAY, BODY = FONTS / "Cinzel-Bold.ttf", FONTS / "DejaVuSans.ttf"
LINE_HEIGHT = 1.22
CORNERS = {
    "top-left": (16, 16, "#1f55b8"),
    "top-right": (606, 16, "#b02a22"),
    "bottom-left": (16, 464, "#2a2347"),
    "bottom-right": (606, 464, "#2a2347"),
}


@kept
def card_jpeg(face: CardFace, game_colour: str = "") -> bytes:
    """Draw the card as the site shows it: in its frame, or as its picture alone if that is the whole card."""
    if face.is_picture:
        return picture_jpeg(face.art)
    tint = face.rarity.colour or game_colour or DEFAULT_TINT
    is_tinted = face.rarity.applies_to == "card"
    ability = f"{face.ability.capitalize()}: {face.ability_text}" if face.ability_text else ""
    text = "\n".join(filter(None, [ability, face.text if face.text != face.ability_text else ""]))
    foot = " · ".join(filter(None, [face.rarity.name, face.variant]))
    corners = _corner_texts(face)
    context = {
        "face": face,
        "art": _art_uri(face),
        "tint": tint,
        "plate": tint if is_tinted else PLATE,
        "ink": "#" + bytes(ink_on(tuple(bytes.fromhex(tint[1:])))).hex() if is_tinted else "#f6f2ff",
        "name": fit_text(face.name, DISPLAY, largest=52, middle=650, height=84),
        "words": [
            fit_text(face.type.upper(), BODY, largest=26, middle=730, height=34),
            fit_text(text or face.flavour, BODY, largest=36, middle=854, height=200),
            fit_text(foot, BODY, largest=30, middle=988, height=40),
        ],
        "corners": [
            (x, y, colour, fit_text(corners[corner], BODY, largest=72, middle=y + 64, height=100, width=108))
            for corner, (x, y, colour) in CORNERS.items()
            if corner in corners
        ],
    }
    return svg_jpeg(render_to_string("collecting/exports/card.svg", context))


@kept
def drawn_back_jpeg(game_colour: str) -> bytes:
    """Draw the card back of a game that has none of its own."""
    pattern = Path(str(finders.find("images/card-back.svg"))).read_bytes()
    context = {"tint": game_colour or DEFAULT_TINT, "pattern": data_uri("image/svg+xml", pattern)}
    return svg_jpeg(render_to_string("collecting/exports/back.svg", context))


@kept
def picture_jpeg(name: str) -> bytes:
    """Convert the upload that is stored under this name."""
    return _jpeg(_uploaded(name))


def _corner_texts(face: CardFace) -> dict[str, str]:
    """Return what each corner shows: the attribute that the creator put there, or else cost and power."""
    values = {"top-left": face.cost, "top-right": face.power}
    chosen = (each for each in face.design.attributes if each.corner and each.name in face.attributes)
    values.update({each.corner: face.attributes[each.name] for each in chosen})
    return {corner: as_text(value) for corner, value in values.items() if value is not None}


def _uploaded(name: str) -> bytes:
    with default_storage.open(name) as file:
        return bytes(file.read())


def _art_uri(face: CardFace) -> str:
    if face.art:
        return data_uri("image/webp", _uploaded(face.art))
    subject, scene, palette, variation = Path(face.art_url).stem.split("-")
    return data_uri("image/svg+xml", paint(Drawing(subject, scene, palette, int(variation))).encode())


def data_uri(media_type: str, data: bytes) -> str:
    return f"data:{media_type};base64,{base64.b64encode(data).decode()}"


def fit_text(
    text: str, font: Path, *, largest: int, middle: int, height: int, width: int = 640
) -> dict[str, object]:
    """Break text into centred lines, at the largest size that fits the height. What never fits is cut."""
    rows = ["".join(filter(str.isprintable, " ".join(row.split()))) for row in text.splitlines()]
    rows = [row for row in rows if row]
    for size in range(largest, 15, -2):
        lines = [line for row in rows for line in _wrapped(row, font, width / size)]
        if len(lines) <= (room := int(height / (size * LINE_HEIGHT))):
            break
    else:
        lines = [*lines[: room - 1], lines[room - 1][:-1] + "…"]
    first = middle + size * (0.35 - LINE_HEIGHT * (len(lines) - 1) / 2)
    return {
        "size": size,
        "lines": [(round(first + n * size * LINE_HEIGHT), row) for n, row in enumerate(lines)],
    }


def _wrapped(row: str, font: Path, room: float) -> list[str]:
    columns = int(len(row) * room / max(_ems(row, font), 1))
    while True:
        lines = wrap(row, max(columns, 1))
        if columns <= 1 or all(_ems(line, font) <= room for line in lines):
            return lines
        columns = int(columns * 0.94)


def _ems(text: str, font: Path) -> float:
    """Measure text in ems. Chinese and Japanese come from a font of the system's, one em to a character."""
    narrow = "".join(each for each in text if unicodedata.east_asian_width(each) not in "WF")
    return _font(font).getlength(narrow) / 100 + len(text) - len(narrow)


@cache
def _font(path: Path) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(path, 100, layout_engine=ImageFont.Layout.BASIC)


def svg_jpeg(svg: str) -> bytes:
    """Rasterise in a process of its own: called here, resvg would hold up every other request's thread."""
    command = [sys.executable, "-P", str(Path(__file__).with_name("rasterise.py"))]
    drawn = subprocess.run(command, input=svg.encode(), stdout=subprocess.PIPE, check=True, timeout=60)
    return _jpeg(drawn.stdout)


def _jpeg(data: bytes) -> bytes:
    picture = Image.open(io.BytesIO(data)).convert("RGBA")
    flat = Image.alpha_composite(Image.new("RGBA", picture.size, PLATE), picture).convert("RGB")
    flat.save(encoded := io.BytesIO(), "JPEG", quality=88, subsampling=0)
    return encoded.getvalue()
