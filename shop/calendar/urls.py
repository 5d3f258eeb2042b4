from django.urls import path

from shop.calendar.views import Coming, calendar

pages = [path("admin/games/<slug:game>/calendar/", calendar, name="calendar")]
api = [path("games/<slug:game>/calendar/", Coming.as_view())]
