from django.http import HttpRequest, HttpResponse

from guards import sql


def alive(request: HttpRequest) -> HttpResponse:
    return HttpResponse("ok\n", content_type="text/plain")


def ready(request: HttpRequest) -> HttpResponse:
    """503 while the database is away. The site carries on without Redis, so that is not asked."""
    sql.run("SELECT 1")
    return alive(request)
