from django.urls import path

from shop.crafting.api import Crafts, Scraps, SpareScraps

api = [
    path("games/<slug:game>/crafts/", Crafts.as_view(), name="api-crafts"),
    path("games/<slug:game>/scraps/", Scraps.as_view(), name="api-scraps"),
    path("games/<slug:game>/scraps/spares/", SpareScraps.as_view(), name="api-scrap-spares"),
]
