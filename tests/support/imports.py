"""Importing and editing, in a line each."""

import base64
import io

from PIL import Image

from collecting.editing import editing
from collecting.importing.cards import import_cards


def bring(game, content, **options):
    data = content.encode() if isinstance(content, str) else content
    return import_cards(game, data, game.owner, **options)


def change(game, row, **values):
    with editing(game, game.owner) as edit:
        for name, value in values.items():
            setattr(row, name, value)
        edit.save(row)


def delete(game, *rows):
    with editing(game, game.owner) as edit:
        for row in rows:
            edit.delete(row)


def picture(shade=0):
    Image.new("RGB", (8, 8), (shade, 90, 90)).save(png := io.BytesIO(), "PNG")
    return f"data:image/png;base64,{base64.b64encode(png.getvalue()).decode()}"
