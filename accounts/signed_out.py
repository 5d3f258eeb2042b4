"""Says so when a page is used after its user has signed out, and leads back to that page."""

from collections.abc import Callable
from urllib.parse import urlsplit

from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext_lazy as _

from guards.problems import as_refusal, refuse
from guards.refusals import Refusal
from guards.repeated_forms import is_page_form


class SignedOut(Refusal):
    status, code = 401, "signed_out"
    default_detail = _("You are signed out, so nothing was changed. Sign in to carry on.")


class SignedOutMiddleware:
    """Refuses a request from a page that was drawn for somebody who is no longer the one signed in.

    Scripts name that user in the Page-User header, and add the field page_user to forms. A form sent without
    scripts is known by the view's redirect to the sign-in page.
    """

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        is_form = is_page_form(request)
        drawn_for = request.POST.get("page_user") if is_form else request.headers.get("Page-User")
        try:
            has_left = bool(drawn_for) and drawn_for != str(request.user.pk)
        except Exception as error:  # Django hands errors raised here to no other middleware.
            if refusal := as_refusal(error):
                return refuse(request, refusal)
            raise
        if has_left:
            return _lead_back(request) if is_form else refuse(request, SignedOut())
        response = self.get_response(request)
        return _lead_back(request) if is_form and _asks_to_sign_in(request, response) else response


def _asks_to_sign_in(request: HttpRequest, response: HttpResponse) -> bool:
    """Tell whether the view turned a visitor away. Signing out leads there too, but with no way back."""
    target = urlsplit(response.get("Location", ""))
    is_sign_in = target.path in (reverse("account_login"), reverse("admin:login"))
    return is_sign_in and "next=" in target.query and not request.user.is_authenticated


def _lead_back(request: HttpRequest) -> HttpResponse:
    """Redirect to sign in and then to the form's page, since the form's own address may take only POST."""
    page = request.headers.get("Referer", "")
    if url_has_allowed_host_and_scheme(page, request.get_host()):
        page = urlsplit(page)._replace(scheme="", netloc="").geturl()
    else:
        page = "/"
    if request.user.is_authenticated:
        changed = _("You were signed out and are now signed in as %s, so nothing was changed.")
        messages.warning(request, changed % request.user.shown_name)
        return redirect(page if url_has_allowed_host_and_scheme(page, None) else "/")
    if request.path == reverse("account_logout"):
        return redirect("/")
    messages.warning(request, SignedOut.default_detail)
    return redirect_to_login(page)
