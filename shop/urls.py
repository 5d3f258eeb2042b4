from django.urls import path

from shop.api import Grants, OneOpening, Openings, Purchases, SealedList

api = [
    path("games/<slug:game>/openings/", Openings.as_view(), name="api-openings"),
    path("games/<slug:game>/purchases/", Purchases.as_view(), name="api-purchases"),
    path("games/<slug:game>/sealed/", SealedList.as_view(), name="api-sealed"),
    path("games/<slug:game>/openings/<int:pk>/", OneOpening.as_view()),
    path("games/<slug:game>/grants/", Grants.as_view()),
]
