from django.urls import include, path

from collecting.odds.api import EarlierOdds, OddsHistory, PackOdds
from collecting.odds.pages import odds_page

ODDS = "games/<slug:game>/packs/<slug:pack>/odds/"

_pages = [path("", odds_page, name="pack"), path("<int:version>/", odds_page, name="version")]
pages = [path(ODDS, include((_pages, "odds")))]
api = [
    path(ODDS, PackOdds.as_view(), name="api-odds"),
    path(f"{ODDS}versions/", OddsHistory.as_view()),
    path(f"{ODDS}versions/<int:version>/", EarlierOdds.as_view(), name="api-odds-version"),
]
