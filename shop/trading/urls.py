from django.urls import include, path

from shop.trading import admin_pages
from shop.trading import api as rest
from shop.trading import pages as views

_pages = [
    path("games/<slug:game>/trades/", views.board, name="board"),
    path("games/<slug:game>/trades/mine/", views.mine, name="mine"),
    path("games/<slug:game>/trades/matches/", views.matches, name="matches"),
    path("games/<slug:game>/trades/privacy/", views.privacy, name="privacy"),
    path("games/<slug:game>/trades/new/", views.new, name="new"),
    path("games/<slug:game>/trades/<int:trade>/", views.one_trade, name="trade"),
    path("games/<slug:game>/trades/<int:trade>/arrived/", views.arrived, name="arrived"),
    path("admin/games/<slug:game>/trading/", admin_pages.rules, name="rules"),
    path("admin/games/<slug:game>/trades/", admin_pages.desk, name="desk"),
]
pages = [path("", include((_pages, "trading")))]
api = [
    path("games/<slug:game>/trading/", rest.Rules.as_view()),
    path("games/<slug:game>/trades/", rest.Trades.as_view()),
    path("games/<slug:game>/trades/<int:trade>/", rest.OneTrade.as_view()),
    path("games/<slug:game>/trades/<int:trade>/accept/", rest.Acceptance.as_view()),
    path("games/<slug:game>/trades/<int:trade>/cancel/", rest.Cancellation.as_view()),
    path("games/<slug:game>/trade-previews/", rest.TradePreview.as_view()),
    path("games/<slug:game>/trade-matches/", rest.TradeMatches.as_view()),
    path("games/<slug:game>/trade-preferences/", rest.TradePreferences.as_view()),
    path("games/<slug:game>/trade-blocks/", rest.TradeBlocks.as_view()),
    path("games/<slug:game>/trade-blocks/<str:name>/", rest.OneTradeBlock.as_view()),
    path("games/<slug:game>/trade-pairs/", rest.OneSidedPairs.as_view()),
]
