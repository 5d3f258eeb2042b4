from django.urls import include, path

from collecting.quotas.api import AccountQuotas, OwnQuotas
from collecting.quotas.pages import of_account, own

_pages = [path("", own, name="own"), path("<int:account>/", of_account, name="account")]
pages = [path("admin/quotas/", include((_pages, "quotas")))]
api = [
    path("me/quotas/", OwnQuotas.as_view()),
    path("accounts/<str:name>/quotas/", AccountQuotas.as_view()),
]
