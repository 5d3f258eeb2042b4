from django.urls import path

from operations.clients import api as rest
from operations.clients import pages as views

GAME = "games/<slug:game>/"
PLAYER = f"{GAME}players/<str:name>/"

pages = [
    path(f"{GAME}sign-in/<slug:secret>/", views.sign_in, name="player-sign-in"),
    path(f"{GAME}sign-out/", views.sign_out, name="player-sign-out"),
    path("accounts/link/<slug:secret>/", views.link_player, name="link-player"),
    path(f"admin/{GAME}origins/", views.origins, name="origins"),
]
api = [
    path(f"{GAME}players/", rest.Players.as_view()),
    path(PLAYER, rest.OnePlayer.as_view()),
    path(f"{PLAYER}tokens/", rest.PlayerTokens.as_view()),
    path(f"{PLAYER}sign-in-links/", rest.SignInLinks.as_view()),
    path(f"{PLAYER}account-links/", rest.AccountLinks.as_view()),
    path(f"{PLAYER}data/", rest.PlayerData.as_view()),
    path(f"{GAME}origins/", rest.Origins.as_view()),
]
