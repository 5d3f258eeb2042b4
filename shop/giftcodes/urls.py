from django.urls import include, path

from shop.giftcodes import admin_pages
from shop.giftcodes import api as rest
from shop.giftcodes import pages as views

_admin = [
    path("", admin_pages.batches, name="batches"),
    path("<int:batch>/", admin_pages.one_batch, name="batch"),
    path("<int:batch>/csv/", admin_pages.spreadsheet, name="spreadsheet"),
    path("<int:batch>/sheet/", admin_pages.sheet, name="sheet"),
]
pages = [
    path("games/<slug:game>/gift/", views.type_code, name="redeem"),
    path("games/<slug:game>/gift/<str:code>/", views.gift, name="gift"),
    path("admin/games/<slug:game>/gift-codes/", include((_admin, "gift-codes"))),
]
api = [
    path("games/<slug:game>/gift-codes/", rest.Batches.as_view()),
    path("games/<slug:game>/gift-codes/<int:batch>/codes/", rest.Codes.as_view()),
    path("games/<slug:game>/gift-codes/<int:batch>/revocation/", rest.Revocation.as_view()),
    path("games/<slug:game>/redemptions/", rest.Redemptions.as_view()),
]
