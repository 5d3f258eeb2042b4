from django.urls import path

from matches.api.reports import Matches, OneMatch

api = [
    path("games/<slug:game>/matches/", Matches.as_view(), name="api-matches"),
    path("games/<slug:game>/matches/<int:pk>/", OneMatch.as_view()),
]
