from django.urls import include, path

from shop.pages import api as rest
from shop.pages import spending, views

_in_game = [
    path("packs/", views.packs, name="packs"),
    path("packs/buy/", spending.buy_packs, name="packs-buy"),
    path("packs/open/", spending.open_packs, name="packs-open"),
    path("packs/sealed/", views.sealed, name="packs-sealed"),
    path("packs/opened/<int:first>-<int:last>/", views.opened, name="packs-opened"),
    path("packs/<slug:pack>/contents/", views.pack_contents, name="pack-contents"),
    path("packs/<slug:pack>/preview/", views.preview, name="pack-preview"),
    path("history/", views.history, name="history"),
    path("wallet/", views.ledger, name="wallet"),
]
pages = [path("games/<slug:game>/", include(_in_game))]
api = [
    path("games/<slug:game>/packs/<slug:pack>/contents/", rest.PackContents.as_view()),
    path("games/<slug:game>/packs/<slug:pack>/pity/", rest.Pity.as_view()),
    path("games/<slug:game>/packs/<slug:pack>/preview/", rest.Preview.as_view()),
]
