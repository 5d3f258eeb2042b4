from django.urls import include, path

from collecting.importing import wizard
from collecting.importing.api import ArtImports, CardImports

_wizard = [path("", wizard.cards, name="upload"), path("art/", wizard.art, name="pictures")]

pages = [path("admin/games/<slug:game>/import/", include((_wizard, "importing")))]
api = [
    path("games/<slug:game>/imports/cards/", CardImports.as_view()),
    path("games/<slug:game>/imports/art/", ArtImports.as_view()),
]
