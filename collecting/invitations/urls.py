from django.urls import include, path

from collecting.invitations import admin_pages
from collecting.invitations import api as rest
from collecting.invitations import pages as views

GAME = "games/<slug:game>/"

_admin = [
    path("", admin_pages.invitations, name="list"),
    path("<int:invitation>/revoke/", admin_pages.revoke, name="revoke"),
    path("players/", admin_pages.players, name="players"),
]
pages = [
    path(f"{GAME}join/<slug:key>/", views.invitation, name="invitation"),
    path(f"admin/{GAME}invitations/", include((_admin, "invitations"))),
]
api = [
    path(f"{GAME}invitations/", rest.Invitations.as_view()),
    path(f"{GAME}invitations/<int:invitation>/revocation/", rest.InvitationRevocation.as_view()),
    path(f"{GAME}admissions/", rest.Admissions.as_view()),
    path(f"{GAME}admissions/<str:name>/", rest.OneAdmission.as_view()),
    path(f"{GAME}acceptances/", rest.Acceptances.as_view()),
]
