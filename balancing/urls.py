from django.urls import include, path

from balancing import pages as views
from balancing.api import Check, Dashboard, DropRates, Forecasts, OneForecast
from balancing.calendar.api import CalendarForecasts, OneCalendarForecast
from balancing.calendar.pages import calendar_forecast

_pages = [
    path("check/", views.check, name="check"),
    path("forecast/", views.forecast, name="forecast"),
    path("forecast/<int:pk>/", views.forecast, name="one-forecast"),
    path("calendar-forecast/", calendar_forecast, name="calendar-forecast"),
    path("calendar-forecast/<int:pk>/", calendar_forecast, name="one-calendar-forecast"),
    path("dashboard/", views.dashboard, name="dashboard"),
]
pages = [path("admin/games/<slug:game>/", include((_pages, "balancing")))]
api = [
    path("games/<slug:game>/check/", Check.as_view()),
    path("games/<slug:game>/forecasts/", Forecasts.as_view()),
    path("games/<slug:game>/forecasts/<int:pk>/", OneForecast.as_view(), name="api-forecast"),
    path("games/<slug:game>/calendar-forecasts/", CalendarForecasts.as_view()),
    path(
        "games/<slug:game>/calendar-forecasts/<int:pk>/",
        OneCalendarForecast.as_view(),
        name="api-calendar-forecast",
    ),
    path("games/<slug:game>/dashboard/", Dashboard.as_view()),
    path("games/<slug:game>/packs/<slug:pack>/drop-rates/", DropRates.as_view()),
]
