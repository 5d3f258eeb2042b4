"""Each part of the site lists its routes in its own urls.py: `pages` from the root, `api` from /api/v1/."""

from importlib import import_module

from django.contrib import admin
from django.urls import include, path, re_path
from django.views.i18n import JavaScriptCatalog
from drf_spectacular.views import SpectacularAPIView, SpectacularSwaggerView

from cardgame import health
from cardgame.metrics import metrics
from guards.endpoints import no_such_route
from guards.images import serve_picture

PARTS = [
    import_module(f"{part}.urls")
    for part in (
        "accounts",
        "shop",
        "collecting.api",
        "collecting.journal",
        "collecting.events",
        "collecting.inbox",
        "collecting.invitations",
        "collecting.webhooks",
        "collecting.art",
        "collecting.attributes",
        "collecting.pictures",
        "collecting.quotas",
        "collecting.pages",
        "collecting.odds",
        "collecting.sets",
        "collecting.importing",
        "collecting.jobs",
        "collecting.binder",
        "collecting.deckbuilding",
        "collecting.variants",
        "shop.pages",
        "shop.crafting",
        "shop.giftcodes",
        "shop.calendar",
        "shop.offers",
        "shop.quests",
        "shop.receipts",
        "shop.trading",
        "matches",
        "tabletop",
        "balancing",
        "operations",
        "collecting.admin",
    )
]

urlpatterns = [
    path("api/v1/", include([route for part in PARTS for route in getattr(part, "api", [])])),
    path("api/v1/schema/", SpectacularAPIView.as_view(), name="schema"),
    path("api/v1/docs/", SpectacularSwaggerView.as_view(), name="api-docs"),
    re_path(r"^api/", no_such_route),
    *[route for part in PARTS for route in getattr(part, "pages", [])],
    path("admin/", admin.site.urls),
    path("healthz", health.alive),
    path("readyz", health.ready),
    path("metrics", metrics),
    path("jsi18n/", JavaScriptCatalog.as_view(packages=["cardgame"]), name="javascript-catalog"),
    re_path(r"^media/(?P<name>[0-9a-f]{64}\.webp)$", serve_picture),
]
handler400 = "guards.problems.bad_request"
handler500 = "guards.problems.server_error"
