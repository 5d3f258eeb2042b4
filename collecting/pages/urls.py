from django.urls import path

from collecting.pages import views

pages = [
    path("", views.home, name="home"),
    path("create/", views.create, name="game-create"),
    path("games/<slug:game>/", views.about, name="game"),
]
