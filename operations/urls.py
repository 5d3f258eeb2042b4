from django.urls import path

from operations.account.api import Deletion, OwnData
from operations.account.pages import account_data, download
from operations.clients import urls as clients
from operations.desk import urls as desk
from operations.event_receipts import DealtPackReceipt
from operations.showing_off import urls as showing_off

pages = [
    path("accounts/data/", account_data, name="account-data"),
    path("accounts/data/download/", download, name="account-download"),
    *desk.pages,
    *clients.pages,
    *showing_off.pages,
]
api = [
    path("me/data/", OwnData.as_view()),
    path("me/deletion/", Deletion.as_view()),
    path(
        "games/<slug:game>/tournaments/<uuid:tournament>/packs/<int:dealt>/receipt/",
        DealtPackReceipt.as_view(),
        name="api-dealt-pack-receipt",
    ),
    *desk.api,
    *clients.api,
    *showing_off.api,
]
