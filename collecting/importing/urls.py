from django.urls import path

from collecting.importing.api import ArtImports, CardImports

api = [
    path("games/<slug:game>/imports/cards/", CardImports.as_view()),
    path("games/<slug:game>/imports/art/", ArtImports.as_view()),
]
