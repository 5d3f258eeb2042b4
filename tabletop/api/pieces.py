"""What lies on a table."""

from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from tabletop import opening, placing
from tabletop.api import serializers
from tabletop.api.base import TableEndpoint
from tabletop.snapshots import describe


class Packs(TableEndpoint):
    @extend_schema(
        request=serializers.PuttingDownSerializer, responses={201: serializers.TablePackSerializer}
    )
    def post(self, request: Request, **route: Any) -> Response:
        """Put a pack or a box on the table. It costs nothing."""
        wanted = self.valid(serializers.PuttingDownSerializer)
        return Response({**describe(placing.put_down(self.seat, **wanted)), "cards": []}, 201)


class OpenPack(TableEndpoint):
    @extend_schema(request=None, responses={201: serializers.TablePackSerializer})
    def post(self, request: Request, piece: int, **route: Any) -> Response:
        """Open a pack, once. Refusals: `pro_required`, `already_opened`, `pack_invalid`, `not_on_table`."""
        pack = opening.open_pack(self.seat, piece)
        return Response({**describe(pack), "cards": pack.dealt}, 201)


class OpenBox(TableEndpoint):
    @extend_schema(request=None, responses={201: serializers.OpenedTableBoxSerializer})
    def post(self, request: Request, piece: int, **route: Any) -> Response:
        """Lay a box's packs out on the table."""
        return Response({"packs": [describe(pack) for pack in opening.open_box(self.seat, piece)]}, 201)


class Odds(TableEndpoint):
    @extend_schema(responses=serializers.TableOddsSerializer)
    def get(self, request: Request, piece: int, kind: str, **route: Any) -> Response:
        """How many cards a pack gives, and each tier's share."""
        return Response(opening.odds_of(placing.find_piece(self.table, piece, kind)))


class Removal(TableEndpoint):
    @extend_schema(responses={204: None})
    def delete(self, request: Request, piece: int, kind: str = "", **route: Any) -> Response:
        """Take it off the table. What came out of it stays."""
        placing.remove(self.seat, piece, kind)
        return Response(status=204)


class OnePiece(Removal):
    @extend_schema(request=serializers.MoveSerializer, responses=serializers.PieceSerializer)
    def patch(self, request: Request, piece: int, **route: Any) -> Response:
        """Move or flip a pack, box, card or token."""
        changes = self.valid(serializers.MoveSerializer)
        return Response(describe(placing.move(self.seat, piece, **changes)))


class Pieces(TableEndpoint):
    @extend_schema(operation_id="tables_clear", responses={204: None})
    def delete(self, request: Request, **route: Any) -> Response:
        """Clear the table. Host only."""
        placing.clear(self.seat)
        return Response(status=204)
