from django.urls import path

from collecting.deckbuilding.api import OnePlayerDeck, PlayerDecks

api = [
    path("games/<slug:game>/player-decks/", PlayerDecks.as_view()),
    path("games/<slug:game>/player-decks/<int:pk>/", OnePlayerDeck.as_view()),
]
