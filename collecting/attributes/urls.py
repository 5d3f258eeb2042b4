from django.urls import path

from collecting.attributes.api import Attributes
from collecting.attributes.pages import attributes

pages = [path("admin/games/<slug:game>/attributes/", attributes, name="card-attributes")]
api = [path("games/<slug:game>/attributes/", Attributes.as_view())]
