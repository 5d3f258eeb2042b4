"""A table as plain data, the same for REST, the snapshot and the events."""

from collections.abc import Sequence
from datetime import timedelta
from typing import Any

from django.template.loader import render_to_string
from django.utils import timezone

from collecting.display import game_cards
from collecting.models import Box, Game, PackType
from collecting.templatetags import cards
from tabletop.models import Piece, Seat, Table

Data = dict[str, Any]

RECENT = timedelta(seconds=20)  # longer than any card glows


def pieces_on(table: Table) -> list[Piece]:
    return list(table.pieces.prefetch_related("pack_type", "box__pack"))


def position_of(piece: Piece) -> Data:
    return {"id": piece.pk, "x": piece.x, "y": piece.y, "layer": piece.layer, "face_down": piece.face_down}


def look_key(piece: Piece) -> str:
    return f"{piece.kind}:{piece.product.slug if piece.product else piece.card['code']}"


def describe(piece: Piece) -> Data:
    what = {"slug": piece.product.slug, "name": piece.product.name} if piece.product else piece.card
    size = {"width": piece.spot.width, "height": piece.spot.height}
    return {
        **position_of(piece),
        **size,
        **what,
        "kind": piece.kind,
        "opened": piece.opened,
        "look": look_key(piece),
    }


def looks_of(table: Table, pieces: Sequence[Piece]) -> dict[str, str]:
    """Render each different piece as HTML, with the templates that draw it everywhere else."""
    # Read after the pieces, so that it knows every card among them.
    faces = game_cards(Game.with_retired.get(pk=table.game_id)).by_code

    def draw(piece: Piece) -> str:
        if piece.pack_type:
            return render_to_string("parts/wrapper.html", cards.wrapper(piece.pack_type))
        if piece.box:
            return render_to_string("parts/box.html", cards.box(piece.box))
        return cards.render_card(faces[piece.card["code"]])

    return {key: draw(piece) for key, piece in {look_key(piece): piece for piece in pieces}.items()}


def player(seat: Seat) -> Data:
    return {"id": seat.pk, "name": seat.name, "host": seat.is_host, "guest": seat.user_id is None}


def seats_of(table: Table) -> list[Data]:
    return [player(seat) for seat in table.seats.filter(removed_under="")]


def settings_of(table: Table, for_host: bool = False) -> Data:
    secrets = {"link": table.link, "invite": table.invite} if for_host else {}
    return {"name": table.name, "listed": table.listed, **secrets}


def shelf_of(game: Game) -> tuple[list[PackType], list[Box]]:
    """List everything that can be put down, whether or not the shop sells it."""
    return list(game.pack_types.all()), list(game.boxes.select_related("pack"))


def describe_shelf(game: Game) -> list[Data]:
    packs, boxes = shelf_of(game)
    return [
        {"kind": kind, "slug": product.slug, "name": product.name}
        for kind, products in (("pack", packs), ("box", boxes))
        for product in products
    ]


def _recently_dealt(pieces: Sequence[Piece]) -> list[Data]:
    """List the cards that may still be glowing, with their age in seconds."""
    now = timezone.now()
    ages = {piece.pk: now - piece.dealt_at for piece in pieces if piece.dealt_at}
    return [{"id": pk, "seconds_ago": age.total_seconds()} for pk, age in ages.items() if age < RECENT]


def state_of(table: Table, seat: Seat | None, pieces: Sequence[Piece]) -> Data:
    packs = [piece for piece in pieces if piece.pack_type]
    return {
        "id": table.pk,
        **settings_of(table, for_host=seat is not None and seat.is_host),
        "seat": seat.pk if seat else None,
        "seats": seats_of(table),
        "shelf": describe_shelf(table.game),
        "packs": [{**describe(pack), "cards": pack.dealt} for pack in packs],
        "pieces": [describe(piece) for piece in pieces],
    }


def snapshot_of(table: Table, seat: Seat) -> Data:
    pieces = pieces_on(table)
    return {
        **state_of(table, seat, pieces),
        "looks": looks_of(table, pieces),
        "recently_dealt": _recently_dealt(pieces),
    }
