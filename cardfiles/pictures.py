"""Finds the address or file name of a card's picture in a cell. Nothing is fetched here."""

import re

from cardfiles.words import bare

_FILE = re.compile(r"\.(?:png|jpe?g|webp|gif|avif)(?:[?#].*)?$", re.IGNORECASE)
_ADDRESS = re.compile(r"https?://\S+", re.IGNORECASE)
_LONGEST = 2000
# Where an object offers several sizes or languages, the first listed here wins.
_BEST_FIRST = (
    *("large", "full", "high", "png", "normal", "imageurl", "imageuris", "images", "image", "url", "src"),
    *("front", "en", "medium", "small", "thumbnail"),
)


def is_address(text: str) -> bool:
    return bool(_ADDRESS.fullmatch(text))


def is_picture_file(text: str) -> bool:
    return len(text) <= _LONGEST and bool(_FILE.search(text))


def picture_in(value: object, depth: int = 0) -> str:
    """Return the best picture's address or file name in a cell or JSON value, or "" if it has none."""
    if isinstance(value, str):
        text = value.strip()
        return text if len(text) <= _LONGEST and (is_address(text) or is_picture_file(text)) else ""
    if isinstance(value, list) and value and depth < 3:
        return picture_in(value[0], depth + 1)
    if isinstance(value, dict) and depth < 3:
        inner = {bare(str(key)): each for key, each in value.items()}
        return next(filter(None, (picture_in(inner.get(key), depth + 1) for key in _BEST_FIRST)), "")
    return ""


def pictures_of_faces(value: object) -> tuple[str, str] | None:
    """Return the front's and the back's picture, if the value lists two faces as Scryfall does."""
    if isinstance(value, list) and len(value) == 2 and all(isinstance(face, dict) for face in value):
        front, back = (picture_in(face.get("image_uris")) for face in value)
        return (front, back) if front else None
    return None


def scryfall_picture(card_id: str, face: str) -> str:
    """Return where Scryfall serves the "front" or "back" of the card with this id."""
    if not re.fullmatch(r"[0-9a-f-]{36}", card_id):
        return ""
    return f"https://cards.scryfall.io/large/{face}/{card_id[0]}/{card_id[1]}/{card_id}.jpg"
