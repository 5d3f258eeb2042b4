from django.urls import include, path

from collecting.binder import api as rest
from collecting.binder import pages as views

_pages = [
    path("", views.cards, name="collection"),
    path("sets/", views.sets, name="collection-sets"),
    path("wishlist/", views.wishlist, name="wishlist"),
    path("crafting/", views.spares, name="crafting"),
    path("cards/<path:code>/", views.card, name="collection-card"),
]
_api = [
    path("collection/", rest.Collection.as_view(), name="api-collection"),
    path("collection/completion/", rest.CollectionCompletion.as_view()),
    path("collection/export/", rest.CollectionExport.as_view(), name="api-collection-export"),
    path("collection/spares/", rest.Spares.as_view()),
    path("binder/", rest.BinderCards.as_view()),
    path("binder/<path:code>/", rest.BinderCard.as_view()),
    path("wishlist/", rest.Wishlist.as_view()),
    path("wishlist/<path:code>/", rest.OneWish.as_view(), name="api-wish"),
    path("best-buys/", rest.BestBuys.as_view()),
]
pages = [path("games/<slug:game>/collection/", include(_pages))]
api = [path("games/<slug:game>/", include(_api))]
