from django.urls import include, path

from collecting.jobs.api import JobAnswer, OneJob
from collecting.jobs.pages import progress

pages = [
    path("admin/games/<slug:game>/", include(([path("jobs/<uuid:job>/", progress, name="progress")], "jobs")))
]
api = [
    path("jobs/<uuid:job>/", OneJob.as_view(), name="api-job"),
    path("jobs/<uuid:job>/answer/", JobAnswer.as_view()),
]
