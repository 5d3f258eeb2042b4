from django.urls import include, path

from matches.tournaments import admin_pages
from matches.tournaments import api as rest
from matches.tournaments import pages as views

_one = [
    path("", rest.OneTournament.as_view(), name="api-tournament"),
    path("join/", rest.Join.as_view()),
    path("leave/", rest.Leave.as_view()),
    path("start/", rest.Start.as_view()),
    path("cancel/", rest.Cancel.as_view()),
    path("pause/", rest.Pause.as_view()),
    path("players/<str:name>/", rest.Entrant.as_view()),
    path("picks/", rest.Picks.as_view()),
    path("mark/", rest.Mark.as_view()),
    path("packs/", rest.Packs.as_view()),
    path("deck/", rest.Deck.as_view()),
    path("deck/cards/", rest.DeckCards.as_view()),
    path("deck/complete/", rest.CompleteDeck.as_view()),
    path("deck/<slug:program>/", rest.DeckFile.as_view(), name="api-tournament-deck-file"),
    path("practice/", rest.Practice.as_view()),
    path("rounds/", rest.Rounds.as_view()),
    path("finish/", rest.Finish.as_view()),
    path("confirmation/", rest.Confirmation.as_view()),
    path("pairings/<int:pairing>/duel/", rest.PairingDuel.as_view()),
    path("pairings/<int:pairing>/reports/", rest.PairingReports.as_view()),
    path("pairings/<int:pairing>/result/", rest.PairingResult.as_view()),
]
api = [
    path("games/<slug:game>/tournaments/", rest.Tournaments.as_view()),
    path("games/<slug:game>/tournaments/<uuid:tournament>/", include(_one)),
    path("games/<slug:game>/tournament-rules/", rest.Rules.as_view()),
    path("games/<slug:game>/tournament-statistics/", rest.Statistics.as_view()),
]
_pages = [
    path("", views.tournament_page, name="tournament"),
    path("deck/", views.deck, name="tournament-deck"),
    path("log/", views.pick_log, name="tournament-log"),
    path("packs/", views.packs, name="tournament-packs"),
]
pages = [
    path("games/<slug:game>/tournaments/", views.tournaments, name="tournaments"),
    path("games/<slug:game>/tournaments/<uuid:tournament>/", include(_pages)),
    path("events/games/<slug:game>/tournaments/<uuid:tournament>/", views.events, name="tournament-events"),
    path("admin/games/<slug:game>/tournaments/", admin_pages.tournaments, name="tournaments-admin"),
    path("admin/games/<slug:game>/drafting/", admin_pages.drafting, name="drafting-admin"),
]
