from django.urls import include, path

from collecting.api.urls import MANY, ONE
from shop.offers import admin_pages
from shop.offers.api import Offers, Welcome

_admin = [
    path("", admin_pages.offers, name="list"),
    path("new/", admin_pages.editor, name="new"),
    path("edit-offer/<slug:slug>/", admin_pages.editor, name="edit"),
    path("arrange-offer/<slug:slug>/", admin_pages.arrange, name="arrange"),
]
pages = [path("admin/games/<slug:game>/offers/", include((_admin, "offers")))]
api = [
    path("games/<slug:game>/offers/", Offers.as_view(MANY)),
    path("games/<slug:game>/offers/<slug:slug>/", Offers.as_view(ONE)),
    path("games/<slug:game>/welcome/", Welcome.as_view()),
]
