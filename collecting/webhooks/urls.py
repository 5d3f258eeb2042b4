from django.urls import include, path

from collecting.webhooks import api as endpoints
from collecting.webhooks.pages import act, webhook_page, webhooks

ONE = "<int:webhook>/"
_admin = [
    path("", webhooks, name="webhooks"),
    path(ONE, webhook_page, name="webhook"),
    *[
        path(f"{ONE}{what}/", act, {"what": what}, name=what)
        for what in ("test", "rotate", "resend", "delete")
    ],
    path(f"{ONE}deliveries/<int:delivery>/resend/", act, {"what": "resend"}, name="resend-one"),
]
pages = [path("admin/games/<slug:game>/webhooks/", include((_admin, "webhooks")))]

_api = [
    path("", endpoints.Webhooks.as_view()),
    path(ONE, endpoints.OneWebhook.as_view()),
    path(f"{ONE}test/", endpoints.SendTest.as_view()),
    path(f"{ONE}rotate/", endpoints.Rotation.as_view()),
    path(f"{ONE}resend/", endpoints.ResendFailed.as_view()),
    path(f"{ONE}deliveries/", endpoints.Deliveries.as_view()),
    path(f"{ONE}deliveries/<int:delivery>/resend/", endpoints.Resend.as_view()),
]
api = [path("games/<slug:game>/webhooks/", include(_api))]
