from django.urls import include, path

from shop.receipts.api import Commitments, OneCommitment, OpeningReceipt, VerifyReceipt
from shop.receipts.keys import KEYS_PATH
from shop.receipts.pages import keys_document, opening_page, verify_page

_pages = [
    path(KEYS_PATH.removeprefix("/"), keys_document, name="keys"),
    path("verify/", verify_page, name="verify"),
    path("games/<slug:game>/history/<int:pk>/verify/", opening_page, name="opening"),
]
pages = [path("", include((_pages, "receipts")))]
api = [
    path("games/<slug:game>/commitments/", Commitments.as_view()),
    path("games/<slug:game>/commitments/<int:pk>/", OneCommitment.as_view(), name="api-commitment"),
    path("games/<slug:game>/openings/<int:pk>/receipt/", OpeningReceipt.as_view(), name="api-receipt"),
    path("receipts/verify/", VerifyReceipt.as_view()),
]
