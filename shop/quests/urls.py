from django.urls import include, path

from collecting.api.urls import MANY, ONE
from shop.quests import admin_pages
from shop.quests.api import Progress, Quests
from shop.quests.pages import quests

_admin = [
    path("", admin_pages.quests, name="list"),
    path("new/", admin_pages.editor, name="new"),
    path("edit-quest/<slug:slug>/", admin_pages.editor, name="edit"),
    path("arrange-quest/<slug:slug>/", admin_pages.arrange, name="arrange"),
]
pages = [
    path("games/<slug:game>/quests/", quests, name="quests"),
    path("admin/games/<slug:game>/quests/", include((_admin, "quests"))),
]
api = [
    path("games/<slug:game>/quests/", Quests.as_view(MANY)),
    path("games/<slug:game>/quests/<slug:slug>/", Quests.as_view(ONE)),
    path("games/<slug:game>/quests/<slug:slug>/progress/", Progress.as_view()),
]
