from django.urls import path

from collecting.inbox import api as endpoints
from collecting.inbox.pages import announcements, inbox, withdraw

GAME = "games/<slug:game>/"
pages = [
    path(f"{GAME}inbox/", inbox, name="inbox"),
    path(f"admin/{GAME}announcements/", announcements, name="announcements"),
    path(f"admin/{GAME}announcements/<int:announcement>/withdraw/", withdraw, name="withdraw-announcement"),
]
api = [
    path(f"{GAME}inbox/", endpoints.Inbox.as_view(), name="api-inbox"),
    path(f"{GAME}inbox/unread/", endpoints.Unread.as_view()),
    path(f"{GAME}inbox/read/", endpoints.MarkRead.as_view()),
    path(f"{GAME}inbox/stream/", endpoints.InboxStream.as_view()),
    path(f"{GAME}announcements/", endpoints.Announcements.as_view()),
    path(f"{GAME}announcements/<int:announcement>/", endpoints.OneAnnouncement.as_view()),
]
