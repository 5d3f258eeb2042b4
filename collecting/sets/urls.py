from django.urls import include, path

from collecting.sets import admin_pages
from collecting.sets import api as rest
from collecting.sets import pages as views

_admin = [
    path("", admin_pages.sets, name="sets"),
    path("new/", admin_pages.editor, name="new"),
    path("move-up/", admin_pages.move_up, name="move-up"),
    path("<int:pk>/", admin_pages.preview, name="preview"),
    path("<int:pk>/edit/", admin_pages.editor, name="edit"),
    path("<int:pk>/delete/", admin_pages.delete, name="delete"),
]
pages = [
    path("games/<slug:game>/coming-soon/", views.coming_soon, name="spoilers"),
    path("admin/games/<slug:game>/sets/", include((_admin, "sets"))),
]
api = [
    path("games/<slug:game>/sets/", rest.Sets.as_view()),
    path("games/<slug:game>/sets/<path:name>/", rest.OneSet.as_view()),
    path("games/<slug:game>/set-order/", rest.SetOrder.as_view()),
    path("games/<slug:game>/set-previews/<path:name>/", rest.Outlook.as_view()),
    path("games/<slug:game>/spoilers/", rest.Spoilers.as_view()),
]
