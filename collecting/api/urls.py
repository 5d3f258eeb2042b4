from typing import Any

from django.urls import path

from collecting.api import games, parts, wallets

GAME = "games/<slug:game>/"
MANY: dict[str, Any] = {"get": "list", "post": "create"}
ONE: dict[str, Any] = {"get": "retrieve", "put": "update", "patch": "partial_update", "delete": "destroy"}

api = [
    path(f"{GAME}wallet/", wallets.OwnWallet.as_view(), name="api-wallet"),
    path(f"{GAME}wallet/ledger/", wallets.Ledger.as_view()),
    path(f"{GAME}packs/", parts.Packs.as_view(MANY)),
    path(f"{GAME}packs/<slug:pack>/", parts.Packs.as_view(ONE)),
    path(f"{GAME}boxes/", parts.Boxes.as_view(MANY)),
    path(f"{GAME}boxes/<slug:box>/", parts.Boxes.as_view(ONE)),
    path(f"{GAME}currencies/", parts.Currencies.as_view(MANY)),
    path(f"{GAME}currencies/<slug:currency>/", parts.Currencies.as_view(ONE)),
    path(f"{GAME}shop-order/", parts.ShopOrder.as_view()),
    path(f"{GAME}cards/", parts.Cards.as_view(MANY)),
    path(f"{GAME}cards/<path:code>/", parts.Cards.as_view(ONE)),
    path(f"{GAME}decks/", parts.Decks.as_view(MANY)),
    path(f"{GAME}decks/<path:code>/", parts.Decks.as_view(ONE)),
    path(f"{GAME}rarities/", parts.Rarities.as_view(MANY | {"put": "replace"})),
    path(f"{GAME}rarities/<int:pk>/", parts.Rarities.as_view(ONE)),
    path(f"{GAME}server-keys/", games.ServerKeys.as_view()),
    path(f"{GAME}server-keys/<int:pk>/", games.OneServerKey.as_view()),
    path(f"{GAME}changes/", games.Changes.as_view()),
    path(f"{GAME}game-file/", games.GameFile.as_view()),
    path(GAME, games.OneGame.as_view()),
    path("games/", games.Games.as_view()),
    path("game-files/", games.GameFiles.as_view()),
    path("schema/game-file/", games.GameFileSchema.as_view()),
]
