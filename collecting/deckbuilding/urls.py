from django.urls import include, path

from collecting.deckbuilding import api as rest
from collecting.deckbuilding import pages as views
from collecting.exports import urls as exports

_api = [
    path("", rest.PlayerDecks.as_view(), name="api-player-decks"),
    path("import/", rest.DeckImports.as_view(), name="api-deck-import"),
    path("<int:pk>/", rest.OnePlayerDeck.as_view(), name="api-player-deck"),
    path("<int:pk>/cards/", rest.DeckCards.as_view()),
    path("<int:pk>/complete/", rest.DeckCompletion.as_view()),
    path("<int:pk>/export/", rest.DeckExport.as_view()),
]
api = [path("games/<slug:game>/player-decks/", include(_api)), *exports.api]
pages = [
    path("games/<slug:game>/decks/", views.decks, name="decks"),
    path("games/<slug:game>/decks/<int:pk>/", views.builder, name="deck"),
    *exports.pages,
]
