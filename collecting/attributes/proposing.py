"""Proposes a label for each attribute that a card list brings, and whether players should see it."""

import re
from collections.abc import Sequence
from typing import Any

from boosters.attributes import values_of
from cardfiles.pictures import is_address, is_picture_file
from collecting.attributes.settings import Attribute

# These are tried on a name in lower case, with a space between its words.
_NOT_FOR_PLAYERS = re.compile(
    "|".join(
        [
            # Another program's keys
            r"\b(u?u?ids?|guid|identifiers|ur[il]s?|slug|object|tablerow|cipt|column \d+)\b|^code$",
            # Pictures
            r"\b(images?|img|pictures?|picurl|thumbnail|highres)\b|画像",
            # A collector's own copy, and the market
            r"\b(prices?|purchase|paid|binder|condition|misprint|altered|signed|qty|quantity|owned)\b",
            r"^(count|nb .*|gradées|language|lang|notes?|foil|foiling|edition)$|tcgplayer|cardmarket|edhrec",
            # Printing and bookkeeping
            r"\b(legalities|printings|variations|variants|finishes|availability|rulings|foreign|booster)\b",
            r"^(set .*|frame.*|border.*|has (non )?foil|nonfoil|layout|games)$",
            r"^(preview.*|modified.*|released at|full art|story spotlight|all parts)$",
            r"^(reprint|digital|oversized|promo.*|variation|reserved|textless)$",
            r"^(collectible|referenced tags|play requirements|targeting arrow text|entourage|penny rank)$",
            # The name or text again
            r"^(stripped|original|printed|simple|clean|base|ascii) (name|text|title|type)$",
        ]
    )
)
_UUID = re.compile(r"[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}")


def propose(name: str, values: Sequence[Any]) -> Attribute:
    """Propose settings for a new attribute, from its name and its cards' values."""
    words = " ".join(re.sub(r"(?<=[a-z])(?=[A-Z])|[_.]", " ", name).split())
    texts = [each for value in values for each in values_of(value) if isinstance(each, str)]
    technical = sum(bool(is_address(t) or is_picture_file(t) or _UUID.search(t)) for t in texts)
    if _NOT_FOR_PLAYERS.search(words.lower()) or 2 * technical > len(texts):
        return Attribute(name, hidden=True)
    if len(name) == 2 and name.isascii() and name.islower():  # hp, pt
        return Attribute(name, name.upper())
    return Attribute(name, words.capitalize()[:100] if words != name else "")
