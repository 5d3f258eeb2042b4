from django.urls import path, re_path

from collecting.exports import api as rest
from collecting.exports import pages as views
from collecting.exports.downloads import COCKATRICE, TABLETOP_SIMULATOR

api = [
    path("games/<slug:game>/cockatrice/", rest.CockatriceDatabase.as_view()),
    path("games/<slug:game>/player-decks/<int:pk>/cockatrice/", rest.CockatriceDeck.as_view()),
    path("games/<slug:game>/player-decks/<int:pk>/tabletop-simulator/", rest.TabletopSimulatorDeck.as_view()),
]
pages = [
    re_path(r"^card-pictures/([\w.-]{1,100})/([0-9a-f]{8})\.jpg$", views.card_picture, name="card-picture"),
    path("games/<slug:game>/cockatrice/", views.card_database, name="cockatrice-database"),
    *[
        path(
            f"games/<slug:game>/decks/<int:pk>/{each}/",
            views.deck_file,
            {"program": each},
            name=f"deck-{each}",
        )
        for each in (COCKATRICE, TABLETOP_SIMULATOR)
    ],
]
