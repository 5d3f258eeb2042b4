from django.urls import path

from collecting.variants import api as rest
from collecting.variants import pages as views

api = [path("games/<slug:game>/variants/", rest.Variants.as_view())]
pages = [path("admin/games/<slug:game>/variants/", views.variants, name="card-variants")]
