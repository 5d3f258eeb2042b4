from django.urls import path

from matches import pages as views
from matches.api import duels, reports
from matches.tournaments import urls as tournaments

api = [
    path("games/<slug:game>/matches/", reports.Matches.as_view(), name="api-matches"),
    path("games/<slug:game>/matches/<int:pk>/", reports.OneMatch.as_view()),
    path("games/<slug:game>/duels/", duels.Duels.as_view()),
    path("games/<slug:game>/duels/<uuid:duel>/", duels.OneDuel.as_view(), name="api-duel"),
    path("games/<slug:game>/duels/<uuid:duel>/accept/", duels.Accept.as_view()),
    path("games/<slug:game>/duels/<uuid:duel>/turns/", duels.Turns.as_view()),
    path("games/<slug:game>/duels/<uuid:duel>/leave/", duels.Leave.as_view()),
    path("games/<slug:game>/duels/<uuid:duel>/away/", duels.Away.as_view()),
    path("games/<slug:game>/duels/<uuid:duel>/rematch/", duels.Rematch.as_view()),
    *tournaments.api,
]
pages = [
    path("games/<slug:game>/play/", views.play, name="play"),
    path("games/<slug:game>/play/history/", views.match_history, name="match-history"),
    path("games/<slug:game>/play/announcement/", views.announcement, name="duel-announcement"),
    path("games/<slug:game>/play/<uuid:duel>/rematch/", views.rematch, name="duel-rematch"),
    path("games/<slug:game>/play/<uuid:duel>/", views.duel_page, name="duel"),
    path("games/<slug:game>/play/<uuid:duel>/stage/", views.stage, name="duel-stage"),
    path("events/games/<slug:game>/duels/<uuid:duel>/", views.events, name="duel-events"),
    *tournaments.pages,
]
