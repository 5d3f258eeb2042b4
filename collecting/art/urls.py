from django.http import Http404, HttpRequest, HttpResponse
from django.urls import re_path
from django.views.decorators.cache import cache_control
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import require_safe

from collecting.art.drawings import VOCABULARY, Drawing
from collecting.art.picture import paint
from guards.images import serve_small_picture

A_YEAR = 365 * 24 * 60 * 60


@require_safe
@gzip_page
@cache_control(public=True, max_age=A_YEAR, immutable=True)
def art(request: HttpRequest, subject: str, scene: str, palette: str, variation: str) -> HttpResponse:
    if any(word not in known for word, known in zip((subject, scene, palette), VOCABULARY, strict=True)):
        raise Http404
    picture = paint(Drawing(subject, scene, palette, int(variation)))
    return HttpResponse(picture, content_type="image/svg+xml")


pages = [
    re_path(r"^art/[0-9]+/([a-z]+)-([a-z]+)-([a-z]+)-([0-9]{1,5})\.svg$", art, name="art"),
    re_path(r"^media/small/(?P<name>[0-9a-f]{64}\.webp)$", serve_small_picture),
]
