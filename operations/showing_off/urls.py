from django.urls import include, path

from operations.showing_off import api as rest
from operations.showing_off import pages as views
from operations.showing_off import public_pages

GAME = "games/<slug:game>/"

_pages = [
    path("community/", views.leaderboard, name="community"),
    path("community/leaderboards/<slug:board>/", views.leaderboard, name="leaderboard"),
    path("community/rare-pulls/", views.pulls, name="rare-pulls"),
    path("community/profile/", views.choices, name="choices"),
    path("community/profile/showcase/", views.showcase, name="showcase"),
    path("community/links/", views.own_links, name="links"),
    path("history/<int:pk>/share/", views.share_opening, name="share-opening"),
    path("decks/<int:pk>/share/", views.share_deck, name="share-deck"),
    path("profiles/<str:name>/", public_pages.profile, name="profile"),
    path("profiles/<str:name>/picture.jpg", public_pages.profile_picture),
    path("shared/<slug:key>/", public_pages.shared, name="shared"),
    path("shared/<slug:key>/picture.jpg", public_pages.shared_picture),
]
pages = [path(GAME, include((_pages, "showing-off")))]
api = [
    path(f"{GAME}profile/", rest.OwnProfile.as_view()),
    path(f"{GAME}profiles/<str:name>/", rest.PublicProfile.as_view()),
    path(f"{GAME}profiles/<str:name>/binder/", rest.PublicBinder.as_view()),
    path(f"{GAME}leaderboards/<slug:board>/", rest.Leaderboard.as_view()),
    path(f"{GAME}rare-pulls/", rest.RarePulls.as_view()),
    path(f"{GAME}shared-links/", rest.SharedLinks.as_view()),
    path(f"{GAME}shared-links/<slug:key>/", rest.OneSharedLink.as_view()),
    path(f"{GAME}shared-links/<slug:key>/receipt/", rest.SharedReceipt.as_view(), name="api-shared-receipt"),
]
