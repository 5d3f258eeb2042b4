from django.urls import path

from collecting.pictures.api import FetchPictures
from collecting.pictures.pages import faces, fetch

pages = [
    path("admin/games/<slug:game>/card-faces/", faces, name="card-faces"),
    path("admin/games/<slug:game>/card-faces/fetch/", fetch, name="fetch-pictures"),
]
api = [path("games/<slug:game>/picture-fetch/", FetchPictures.as_view())]
