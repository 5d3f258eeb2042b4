from django.urls import include, path

from collecting.gamefile import api as history
from collecting.gamefile import pages as game_file
from collecting.importing import wizard
from collecting.importing.api import ArtImports, CardImports

_pages = [
    path("import/", wizard.cards, name="upload"),
    path("import/art/", wizard.art, name="pictures"),
    path("changes/<int:change>/", game_file.change, name="change"),
    path("settings/archive/", game_file.download_archive, name="archive"),
]

pages = [path("admin/games/<slug:game>/", include((_pages, "importing")))]
api = [
    path("games/<slug:game>/imports/cards/", CardImports.as_view()),
    path("games/<slug:game>/imports/art/", ArtImports.as_view()),
    path("games/<slug:game>/changes/<int:change>/", history.OneChange.as_view()),
    path("games/<slug:game>/changes/<int:change>/undo/", history.Undo.as_view()),
    path("games/<slug:game>/archive/", history.Archive.as_view()),
]
