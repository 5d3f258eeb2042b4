from django.urls import include, path

from operations.desk import api as endpoints
from operations.desk import mass_grant_pages, player_pages

GAME = "games/<slug:game>/"
PLAYER = "players/<int:wallet>/"

_pages = [
    path("players/", player_pages.player_list, name="players"),
    path("players/export/", player_pages.export, name="export"),
    path(PLAYER, player_pages.player, name="player"),
    path(f"{PLAYER}take/", player_pages.take, name="take"),
    path(f"{PLAYER}suspend/", player_pages.suspend, name="suspend"),
    path(f"{PLAYER}lift/", player_pages.lift, name="lift"),
    path(f"{PLAYER}openings/<int:pk>/", player_pages.opening, name="opening"),
    path(f"{PLAYER}grants/<int:pk>/", player_pages.reverse, {"kind": "grant"}, name="reverse-grant"),
    path(f"{PLAYER}rewards/<int:pk>/", player_pages.reverse, {"kind": "reward"}, name="reverse-reward"),
    path("mass-grants/", mass_grant_pages.overview, name="mass-grants"),
    path("mass-grants/<int:pk>/stop/", mass_grant_pages.stop, name="stop-mass-grant"),
    path("mass-grants/<int:pk>/reverse/", mass_grant_pages.reverse, name="reverse-mass-grant"),
]
pages = [path(f"admin/{GAME}", include((_pages, "desk")))]
# players/ and players/{name}/ are routed by operations/clients, which adds their writes.
api = [
    path(f"{GAME}player-export/", endpoints.PlayerExport.as_view()),
    path(f"{GAME}players/<str:name>/suspension/", endpoints.PlayerSuspension.as_view()),
    path(f"{GAME}players/<str:name>/removals/", endpoints.Removals.as_view()),
    path(f"{GAME}grants/<int:pk>/reversal/", endpoints.GrantReversal.as_view()),
    path(f"{GAME}matches/<int:pk>/reversal/", endpoints.RewardReversal.as_view()),
    path(f"{GAME}mass-grants/", endpoints.MassGrants.as_view()),
    path(f"{GAME}mass-grants/<int:pk>/", endpoints.OneMassGrant.as_view(), name="api-mass-grant"),
    path(f"{GAME}mass-grants/<int:pk>/stop/", endpoints.MassGrantStop.as_view()),
    path(f"{GAME}mass-grants/<int:pk>/reversal/", endpoints.MassGrantReversal.as_view()),
]
