"""What the header and the account pages need to know about signing in."""

from urllib.parse import urlencode

from django import template
from django.conf import settings
from django.template import Context

register = template.Library()


@register.simple_tag(takes_context=True)
def way_back(context: Context) -> str:
    """Write the query that brings a visitor back here after signing in or up.

    An account page passes on the destination that it was given. allauth checks it before it redirects.
    """
    if not (request := context.get("request")):
        return ""
    is_account_page = request.path.startswith("/accounts/")
    destination = context.get("redirect_field_value") if is_account_page else request.get_full_path()
    return f"?{urlencode({'next': destination}, safe='/')}" if destination not in (None, "", "/") else ""


@register.simple_tag
def site_sends_mail() -> bool:
    """Tell whether mail reaches people. Without EMAIL_URL it only goes to the server's log."""
    return not settings.EMAIL_BACKEND.endswith((".console.EmailBackend", ".filebased.EmailBackend"))


@register.simple_tag
def site_has_providers() -> bool:
    """Tell whether the operator has switched on Discord, Google, Steam or an OpenID Connect provider."""
    return bool(settings.SOCIALACCOUNT_PROVIDERS)
