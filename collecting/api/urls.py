from django.urls import path

from collecting.api import wallets

api = [
    path("games/<slug:game>/wallet/", wallets.OwnWallet.as_view(), name="api-wallet"),
    path("games/<slug:game>/wallet/ledger/", wallets.Ledger.as_view()),
]
