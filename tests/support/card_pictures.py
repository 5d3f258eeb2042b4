"""Finished cards for tests to import: a border, a title, an illustration and rules, drawn here."""

import io
import random
from functools import cache

from PIL import Image, ImageDraw, ImageFont

PORTRAIT, LANDSCAPE = (600, 825), (825, 600)


@cache
def finished_card(title, size=PORTRAIT):
    """Draw a card as a JPEG. Its illustration is grainy, so that it compresses no better than a scan."""
    dice, (width, height) = random.Random(title), size
    colour = tuple(dice.randrange(120, 240) for _ in range(3))
    card = Image.new("RGB", size, "#f2cf3b")
    draw = ImageDraw.Draw(card)
    draw.rectangle((22, 22, width - 22, height - 22), colour)
    draw.text((44, 40), title, "black", ImageFont.load_default(40))
    window = (width - 100, height // 2 - 60)
    card.paste(Image.frombytes("RGB", (9, 6), dice.randbytes(162)).resize(window, Image.BICUBIC), (50, 105))
    for line in range(4):
        words = "Flip a coin. If heads, draw a card."
        draw.text((50, height * 0.62 + line * 42), words, "black", ImageFont.load_default(30))
    grain = Image.frombytes("L", size, dice.randbytes(width * height)).convert("RGB")
    Image.blend(card, grain, 0.1).save(file := io.BytesIO(), "JPEG", quality=85)
    return file.getvalue()
