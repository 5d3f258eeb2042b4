from django.urls import include, path

from tabletop.api import pieces, tables
from tabletop.pages import game_tables, lobby, table

TABLE = "games/<slug:game>/tables/<uuid:table>/"

pages = [
    path("tables/", lobby, name="lobby"),
    path("games/<slug:game>/tables/", game_tables, name="tables"),
    path(TABLE, table, name="table"),
    path(f"events/{TABLE}", tables.Events.as_view(), name="table-events"),
]
at_a_table = [
    path("", tables.OneTable.as_view(), name="api-table"),
    path("link/", tables.Link.as_view()),
    path("seats/", tables.Seats.as_view()),
    path("seats/<int:seat>/", tables.OneSeat.as_view()),
    path("packs/", pieces.Packs.as_view()),
    path("packs/<int:piece>/", pieces.Removal.as_view(), {"kind": "pack"}),
    path("packs/<int:piece>/open/", pieces.OpenPack.as_view()),
    path("packs/<int:piece>/odds/", pieces.Odds.as_view(), {"kind": "pack"}),
    path("boxes/<int:piece>/open/", pieces.OpenBox.as_view()),
    path("boxes/<int:piece>/odds/", pieces.Odds.as_view(), {"kind": "box"}),
    path("pieces/", pieces.Pieces.as_view()),
    path("pieces/<int:piece>/", pieces.OnePiece.as_view()),
]
api = [
    path("tables/", tables.Lobby.as_view()),
    path("games/<slug:game>/tables/", tables.Tables.as_view()),
    path(TABLE, include(at_a_table)),
]
