from django.urls import path

from collecting.binder.api import Collection

api = [path("games/<slug:game>/collection/", Collection.as_view(), name="api-collection")]
