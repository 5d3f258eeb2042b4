"""Shows a moment in the reader's own time zone."""

from datetime import datetime

from django import template
from django.template.defaultfilters import date
from django.utils import timezone
from django.utils.html import format_html

register = template.Library()


@register.filter
def moment(when: datetime | None) -> str:
    """Write a <time> element that static/js/moments.js turns into the browser's time zone.

    Without scripts it shows the site's time, and names that zone.
    """
    if not when:
        return ""
    shown = date(timezone.localtime(when), "j M Y, H:i T")
    return format_html('<time data-local datetime="{}">{}</time>', when.isoformat(timespec="seconds"), shown)
