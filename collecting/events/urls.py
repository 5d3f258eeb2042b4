from django.urls import path

from collecting.events.api import Events, PlayerStream

api = [
    path("games/<slug:game>/events/", Events.as_view()),
    path("games/<slug:game>/events/stream/", PlayerStream.as_view()),
]
