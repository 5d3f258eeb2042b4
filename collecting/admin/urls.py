from django.urls import path

from collecting.admin import games

pages = [path("admin/games/<slug:game>/", games.overview, name="game-admin")]
