"""The words and the picture with which a link unfurls in a chat."""

import hashlib
from typing import NamedTuple

from django.template.loader import render_to_string
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from collecting.binder.completion import Completion
from collecting.binder.contents import Binder
from collecting.display import CardFace
from collecting.exports import bitmaps
from guards.caching import kept
from operations.showing_off.links import best_cards
from operations.showing_off.models import Profile, SharedLink
from operations.showing_off.profiles import showcase_of

ANGLES = (0, -12, 12)  # of the cards in the fan, the best first


class Preview(NamedTuple):
    game: str
    colour: str
    title: str
    description: str
    faces: tuple[CardFace, ...]

    @property
    def version(self) -> str:
        """Return a hash of the picture's contents, so that a chat fetches a changed one again."""
        return hashlib.sha256(repr(self).encode()).hexdigest()[:8]


def link_preview(link: SharedLink) -> Preview:
    game, faces = link.wallet.game, best_cards(link)
    facts = {"player": link.wallet.user.shown_name, "name": link.title}
    if link.deck:
        title, size = link.deck.name, sum(link.deck.cards.values())
        words = ngettext(
            "A deck of %(size)d card by %(player)s", "A deck of %(size)d cards by %(player)s", size
        )
        description = words % (facts | {"size": size})
    elif faces:
        facts |= {"card": faces[0].full_name, "rarity": faces[0].rarity.name}
        title, description = _("%(player)s pulled %(card)s") % facts, _("%(rarity)s, from %(name)s") % facts
    else:
        title, description = link.title, _("Opened by %(player)s") % facts
    return Preview(game.name, game.colour, title, description, tuple(faces[: len(ANGLES)]))


def profile_preview(profile: Profile, binder: Binder) -> Preview:
    game, progress = profile.wallet.game, Completion(binder).of_game()
    figures = {"owned": progress.owned, "total": progress.total, "percent": progress.percent}
    description = _("%(owned)d of %(total)d cards: %(percent)d%% complete") % figures
    faces = tuple(showcase_of(profile, binder)[: len(ANGLES)])
    return Preview(game.name, game.colour, profile.wallet.user.shown_name, description, faces)


@kept
def preview_jpeg(preview: Preview) -> bytes:
    """Draw the picture, at the 1200 by 630 pixels that chats expect."""
    pictures = (bitmaps.card_jpeg(face, preview.colour) for face in preview.faces)
    fan = [
        (angle, bitmaps.data_uri("image/jpeg", each)) for angle, each in zip(ANGLES, pictures, strict=False)
    ]
    fit, display, body = bitmaps.fit_text, bitmaps.DISPLAY, bitmaps.BODY
    context = {
        "tint": preview.colour or bitmaps.DEFAULT_TINT,
        "fan": fan[::-1],
        "game": fit(preview.game, body, largest=30, middle=130, height=76, width=440),
        "title": fit(preview.title, display, largest=62, middle=305, height=250, width=440),
        "description": fit(preview.description, body, largest=30, middle=490, height=80, width=440),
    }
    return bitmaps.svg_jpeg(render_to_string("showing_off/preview.svg", context))
