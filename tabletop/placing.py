"""Putting things on a table, moving them and taking them off."""

from collections.abc import Collection

from django.utils.translation import gettext as _

from collecting.models import Box, PackType
from guards.refusals import Invalid, NotOnTable
from guards.transactions import action
from live.publishing import publish
from tabletop import limits
from tabletop.layout import Spot, spot_for_sealed
from tabletop.models import Piece, Seat, Table
from tabletop.snapshots import describe, looks_of, player, position_of
from tabletop.turns import turn


def find_piece(table: Table, piece_id: int, kind: str = "") -> Piece:
    piece = table.pieces.select_related("pack_type", "box").filter(pk=piece_id).first()
    if piece is None or kind not in ("", piece.kind):
        sentences = {
            "pack": _("That pack is no longer on the table."),
            "box": _("That box is no longer on the table."),
        }
        raise NotOnTable(sentences.get(kind, _("That is no longer on the table.")))
    return piece


def spots_taken(table: Table, adding: int) -> dict[int, Spot]:
    """Return where each piece lies, by id. Refuses if `adding` more pieces would not fit."""
    taken = {piece.pk: piece.spot for piece in table.pieces.only("table", "kind", "x", "y")}
    if len(taken) + adding > limits.MAX_PIECES:
        raise limits.TableFull(_("A table holds %d objects. Remove some first.") % limits.MAX_PIECES)
    return taken


def put_down(by: Seat, pack: str = "", box: str = "") -> Piece:
    if bool(pack) == bool(box):
        raise Invalid(_("Name either a pack or a box."), "pack")
    with turn(by) as table:
        piece = Piece(table=table, kind="pack" if pack else "box", layer=table.moves)
        if pack:
            piece.pack_type = table.game.pack_types.filter(slug=pack).first()
        else:
            piece.box = table.game.boxes.filter(slug=box).first()
        if piece.product is None:
            raise Invalid(_("This game has no “%s”.") % (pack or box), piece.kind)
        piece.x, piece.y, *_size = spot_for_sealed(list(spots_taken(table, adding=1).values()))
        piece.save()
        news = {"piece": describe(piece), "looks": looks_of(table, [piece]), "by": player(by)}
        publish(table.channel, "placed", news)
    return piece


@action()
def take_off_shelves(product: PackType | Box) -> None:
    """Tell the game's tables that a pack type or box can no longer be put down."""
    news = {"kind": "box" if isinstance(product, Box) else "pack", "slug": product.slug}
    for table in Table.objects.current().filter(game=product.game_id).order_by("pk"):
        publish(table.channel, "unshelved", news)


def move(
    by: Seat, piece_id: int, x: int | None = None, y: int | None = None, face_down: bool | None = None
) -> Piece:
    """Moves or flips a piece, which brings it to the top. It stops at the table's edge."""
    with turn(by) as table:
        piece = find_piece(table, piece_id)
        wanted = piece.spot._replace(x=piece.x if x is None else x, y=piece.y if y is None else y)
        piece.x, piece.y, *_size = wanted.on_table()
        piece.face_down = piece.face_down if face_down is None else face_down
        piece.layer = table.moves
        piece.save(update_fields=["x", "y", "face_down", "layer"])
        publish(table.channel, "moved", {**position_of(piece), "by": player(by)})
    return piece


def remove(by: Seat, piece_id: int, kind: str = "") -> None:
    with turn(by) as table:
        _take_off(by, [find_piece(table, piece_id, kind).pk])


def clear(by: Seat) -> None:
    with turn(by, host_only=True) as table:
        _take_off(by, list(table.pieces.values_list("pk", flat=True)))


def _take_off(by: Seat, ids: Collection[int]) -> None:
    by.table.pieces.filter(pk__in=ids).delete()
    publish(by.table.channel, "removed", {"ids": ids, "by": player(by)})
