"""Writes a deck as a saved object of Tabletop Simulator."""

import json
from collections.abc import Mapping
from typing import Any

from collecting.display import CardFace, game_cards
from collecting.exports.addresses import SECOND_FACE, card_back_path, card_picture_path
from collecting.models import Game

Piece = dict[str, Any]
PILE_SPACING = 3


def saved_object(
    game: Game, name: str, cards: Mapping[str, int], sideboard: Mapping[str, int], site: str
) -> str:
    """Write the deck face down, and its sideboard face up beside it. Each card is a sheet of 1 × 1."""
    faces = game_cards(game).by_code
    numbers = {code: number for number, code in enumerate(sorted({*cards, *sideboard}), 1)}
    pieces = {code: _card(game, faces[code], number, site) for code, number in numbers.items()}
    piles = []
    for place, (title, copies) in enumerate([(name, cards), (f"{name} (sideboard)", sideboard)]):
        if pile := [pieces[code] for code in sorted(copies) for _copy in range(copies[code])]:
            piles.append(_pile(title, pile) | {"Transform": _transform(place * PILE_SPACING, place == 0)})
    return json.dumps({"SaveName": name, "ObjectStates": piles}, indent=1)


def _pile(title: str, cards: list[Piece]) -> Piece:
    if len(cards) == 1:  # Tabletop Simulator has no deck of one card
        return cards[0]
    return {
        "Name": "DeckCustom",
        "Nickname": title,
        "DeckIDs": [card["CardID"] for card in cards],
        "CustomDeck": {number: sheet for card in cards for number, sheet in card["CustomDeck"].items()},
        "ContainedObjects": cards,
    }


def _card(game: Game, face: CardFace, number: int, site: str) -> Piece:
    """Describe a card. A second face is its second state, so that it stays hidden when face down."""

    def side(sheet: int, path: str) -> Piece:
        pictures = {"FaceURL": site + path, "BackURL": site + card_back_path(game)}
        return {
            "Name": "CardCustom",
            "Nickname": face.name,
            "Description": face.text,
            "Transform": _transform(0, face_down=True),
            "CardID": sheet * 100,
            "CustomDeck": {str(sheet): pictures | {"NumWidth": 1, "NumHeight": 1, "BackIsHidden": True}},
        }

    card = side(2 * number - 1, card_picture_path(game, face))
    if face.back_art:
        card["States"] = {"2": side(2 * number, card_picture_path(game, face, SECOND_FACE))}
    return card


def _transform(x: int, face_down: bool) -> dict[str, int]:
    turn = {"rotX": 0, "rotY": 180, "rotZ": 180 if face_down else 0}
    return {"posX": x, "posY": 1, "posZ": 0, **turn, "scaleX": 1, "scaleY": 1, "scaleZ": 1}
