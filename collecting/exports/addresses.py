"""The addresses of cards' JPEGs, which other programs load without signing in.

Each is signed, so only someone who was shown a card can know its address. It also holds a hash of what the
card looks like. That only makes caches fetch an edited card again: an older address shows today's card.
"""

from hashlib import sha256

from django.conf import settings
from django.core.signing import BadSignature, Signer
from django.http import HttpRequest
from django.urls import reverse

from collecting.display import CardFace
from collecting.models import Game

SALT = "card-pictures"
FRONT, SECOND_FACE, CARD_BACK = "front", "second", "back"


def site_address(request: HttpRequest) -> str:
    """Return the site's scheme and host, with no slash at the end."""
    return str(settings.SITE_URL or request.build_absolute_uri("/").rstrip("/"))


def card_picture_path(game: Game, face: CardFace, side: str = FRONT) -> str:
    """Return the path of a card's JPEG. Put `site_address` before it."""
    return _path(f"{side}-{game.pk}-{face.id}", (face, game.colour))


def card_back_path(game: Game) -> str:
    """Return the path of the JPEG of the game's card back."""
    return _path(f"{CARD_BACK}-{game.pk}-0", (game.card_back.name, game.colour))


def read_token(token: str) -> tuple[str, int, int] | None:
    """Return the side, game id and card id that an address names, or None if this site did not sign it."""
    try:
        side, game_id, card_id = Signer(salt=SALT, sep=".").unsign(token).split("-")
    except BadSignature:
        return None
    return side, int(game_id), int(card_id)


def _path(subject: str, look: object) -> str:
    version = sha256(repr(look).encode()).hexdigest()[:8]
    return reverse("card-picture", args=[Signer(salt=SALT, sep=".").sign(subject), version])
