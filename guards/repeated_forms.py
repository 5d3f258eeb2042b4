"""Makes a form that a browser sends twice, by a second click or a reload, act once.

Django masks the CSRF token anew for each page that it draws, so the same token with the same fields is the
same form again. No view or template has to take part. A view that has acted answers with a redirect, or with
a page that holds `data-shown-once`; after any other answer, or an error message, the form may be sent again.
"""

import time
from collections.abc import Callable
from typing import Any

from django.contrib import messages
from django.contrib.messages.storage.base import BaseStorage
from django.db import OperationalError
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.safestring import SafeData, SafeString
from django.utils.translation import gettext as _

from guards.exact_json import dumps, loads
from guards.models import StoredAnswer
from guards.problems import refuse
from guards.refusals import Busy, RequestInProgress

PATIENCE_SECONDS = 15
POLL_SECONDS = 0.1
RUNNING = 102  # the stored status until the view has answered
CLAIM = "cardgame.form_claim"  # the key in request.META


def is_page_form(request: HttpRequest) -> bool:
    """Tell whether a browser is sending a form and will show the answer, as a script's request would not."""
    wants_page = "text/html" in request.headers.get("Accept", "")
    return request.method == "POST" and wants_page and not request.path.startswith("/api/")


class RepeatedFormMiddleware:
    """Answers a signed-in user's repeated form with the first one's redirect, without calling the view.

    The view is not put in a transaction, since an upload would hold SQLite's one write lock while it is read.
    """

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        response = self.get_response(request)
        if claim := request.META.get(CLAIM):
            try:
                _settle(claim, request, response)
            except OperationalError:
                return response  # The view's answer stands, and the open claim still stops a repeat.
        return response

    def process_view(self, request: HttpRequest, *view: Any) -> HttpResponse | None:
        if not (is_page_form(request) and "csrfmiddlewaretoken" in request.POST):
            return None
        try:
            return _claim_or_replay(request) if request.user.is_authenticated else None
        except OperationalError:  # Django hands errors raised here to no other middleware.
            return refuse(request, Busy())


def _claim_or_replay(request: HttpRequest) -> HttpResponse | None:
    """Claim the form for this request, or wait for the request that has it and repeat its answer."""
    claim, deadline = _fingerprint(request), time.monotonic() + PATIENCE_SECONDS
    while time.monotonic() < deadline:
        running = {"status": RUNNING, "created_at": timezone.now()}
        first, is_new = StoredAnswer.objects.get_or_create(pk=claim, defaults=running)
        if is_new:
            request.META[CLAIM] = claim
            return None
        if first.status != RUNNING:
            return _replay(request, loads(first.body))
        time.sleep(POLL_SECONDS)
    unfinished = _("This form was already sent and has not finished. See whether it worked before you retry.")
    return refuse(request, RequestInProgress(unfinished))


def _fingerprint(request: HttpRequest) -> str:
    """Hash who sent what. The hash is keyed, because a field may be a password."""
    files = [[name, file.name, file.size] for name, sent in request.FILES.lists() for file in sent]
    form = [request.user.pk, request.get_full_path(), dict(request.POST.lists()), files]
    return salted_hmac(__name__, ascii(form), algorithm="sha256").hexdigest()


def _settle(claim: str, request: HttpRequest, response: HttpResponse) -> None:
    """Store the answer for a repeat if the view acted, and otherwise free the form."""
    stored, said = StoredAnswer.objects.filter(pk=claim), _waiting_messages(request)
    if response.status_code in (302, 303) and all(level < messages.ERROR for level, *_rest in said):
        answer = {"url": response["Location"], "messages": said}
    elif response.status_code == 200 and not response.streaming and b" data-shown-once" in response.content:
        repeated = _("That form was already sent, so nothing was done again. A secret is shown only once.")
        answer = {"url": request.get_full_path(), "messages": [(messages.INFO, repeated, False)]}
    else:
        stored.delete()
        return
    stored.update(status=response.status_code, body=dumps(answer))


def _replay(request: HttpRequest, answer: Any) -> HttpResponse:
    """Redirect as the first answer did, with its messages: a second click makes the browser drop those."""
    for level, text, is_html in answer["messages"]:
        say_once(request, level, SafeString(text) if is_html else text)
    return HttpResponseRedirect(answer["url"])


def say_once(request: HttpRequest, level: int, text: str) -> None:
    """Add a message for the next page, unless another tab or click has left the same one waiting."""
    if (level, text, isinstance(text, SafeData)) not in _waiting_messages(request):
        messages.add_message(request, level, text)


def _waiting_messages(request: HttpRequest) -> list[tuple[int, str, bool]]:
    """List the next page's messages as level, text and whether that is HTML, and leave them waiting."""
    storage = messages.get_messages(request)
    if not isinstance(storage, BaseStorage) or storage.used:
        return []
    waiting = list(storage)
    storage.used = False
    for message in waiting:  # Django no longer resolves a lazy text once its message has been read.
        message.message = str(message.message)
    return [(each.level, each.message, isinstance(each.message, SafeData)) for each in waiting]
