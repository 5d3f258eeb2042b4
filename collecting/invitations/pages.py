"""The page that an invitation's link opens."""

from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from collecting.access import find_game
from collecting.invitations.inviting import accept, admitted, usable_invitation
from guards.refusals import NotFound


@never_cache
def invitation(request: HttpRequest, game: str, key: str) -> HttpResponse:
    """Show whose game it is, and on a POST join it. A link that does not work is a 404, as the game is."""
    found, user = find_game(game), request.user
    if found is None:
        raise Http404
    if found.published and admitted(found).filter(user_id=user.pk or 0).exists():
        return redirect("game", found.slug)
    try:
        usable = usable_invitation(found, key, user.pk)
        if request.method != "POST":
            return render(request, "invitations/invitation.html", {"invited_to": found, "invitation": usable})
        if not user.is_authenticated:
            return redirect_to_login(request.path)
        accept(found, key, user)
    except NotFound as refusal:
        raise Http404 from refusal
    messages.success(request, _("Welcome to %s.") % found.name)
    return redirect("game", found.slug)
