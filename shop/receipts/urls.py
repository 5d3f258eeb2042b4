from django.urls import include, path

from shop.receipts.api import OpeningReceipt, VerifyReceipt
from shop.receipts.pages import opening_page, verify_page

_pages = [
    path("verify/", verify_page, name="verify"),
    path("games/<slug:game>/history/<int:pk>/verify/", opening_page, name="opening"),
]
pages = [path("", include((_pages, "receipts")))]
api = [
    path("games/<slug:game>/openings/<int:pk>/receipt/", OpeningReceipt.as_view(), name="api-receipt"),
    path("receipts/verify/", VerifyReceipt.as_view()),
]
