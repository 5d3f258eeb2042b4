from django.urls import path

from collecting.journal.api import Journal

api = [path("games/<slug:game>/journal/", Journal.as_view(), name="api-journal")]
