"""Pages a list that was filtered and sorted in memory."""

from collections.abc import Sequence

from django.utils.translation import gettext as _
from rest_framework.request import Request
from rest_framework.utils.urls import replace_query_param

from guards.paging import Pages
from guards.refusals import Invalid


def page_of_ids(request: Request, ordered: Sequence[int], found: list[int]) -> tuple[list[int], str | None]:
    """Return the asked page of `found`, and the next page's address.

    The cursor is the last id's place in `ordered`, so nothing is skipped if that one is no longer found.
    """
    limit = Pages().get_page_size(request) or Pages.page_size
    if cursor := request.query_params.get("cursor"):
        places = {str(pk): place for place, pk in enumerate(ordered)}
        if cursor not in places:
            raise Invalid(_("That cursor did not come from this list."), "cursor")
        found = [pk for pk in found if places[str(pk)] > places[cursor]]
    here = request.build_absolute_uri()
    return found[:limit], replace_query_param(here, "cursor", found[limit - 1]) if found[limit:] else None
