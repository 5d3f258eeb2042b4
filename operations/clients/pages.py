"""The pages that a server's links lead to, and the admin's page of origins."""

from typing import cast

from django import forms
from django.contrib import messages
from django.contrib.auth import logout
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from accounts.models import User
from collecting.admin.pages import designer_page, render_admin, user_of
from collecting.editing import editing
from collecting.models import Game
from guards.refusals import Invalid, Refusal
from operations.clients import sessions
from operations.clients.linking import link_account, require_linkable
from operations.clients.links import LinkSpent, Purpose, find_link
from operations.clients.origins import origins_of, set_origins
from operations.desk.players import sum_up


@never_cache
def sign_in(request: HttpRequest, game: str, secret: str) -> HttpResponse:
    """Sign the link's player in. Someone who is signed in to a site account is asked first."""
    link, user = find_link(secret, Purpose.SIGN_IN), request.user
    its_game = link.server_key.game
    if its_game.slug != game or (link.used and user.pk != link.player_id):
        raise LinkSpent
    if not link.used:  # or else it is the same player's second click
        has_account = user.is_authenticated and not user.is_server_owned
        if request.method != "POST" and (has_account or request.method != "GET"):
            return render(request, "clients/sign_in.html", {"its_game": its_game, "player": link.player})
        sessions.sign_in(request, link)
    return redirect(reverse("game", args=[game]) + link.page)


@require_POST
def sign_out(request: HttpRequest, game: str) -> HttpResponse:
    """End a server-owned player's session, which the site's own page for that does not see."""
    if request.user.is_authenticated and request.user.is_server_owned:
        logout(request)
        messages.success(request, _("You have signed out. To come back, use the link in the game."))
    return redirect("home")


@login_required
@never_cache
def link_player(request: HttpRequest, secret: str) -> HttpResponse:
    """Ask a site account whether to take over a server-owned player, and on a POST do it."""
    link, account, refusal = find_link(secret, Purpose.LINK_ACCOUNT), cast(User, request.user), None
    game = link.server_key.game
    try:
        if request.method == "POST":
            link_account(link, account)
            messages.success(request, _("Your collection in %s now belongs to this account.") % game.name)
            return redirect("game", game.slug) if game.is_visible_to(account) else redirect("home")
        require_linkable(game, account)
    except Refusal as error:
        refusal = error
    if (wallet := link.player.wallets.first()) is None:
        raise LinkSpent
    context = {
        "its_game": game,
        "player": link.player,
        "holds": sum_up(game, [wallet])[0],
        "has_looked_in": account.wallets.filter(game=game).exists(),
        "refusal": refusal,
    }
    return render(request, "clients/link.html", context, status=409 if refusal else 200)


class OriginsForm(forms.Form):
    origins = forms.CharField(
        label=_("Allowed origins"),
        help_text=_("One on each line, such as https://play.example or http://localhost:5173."),
        required=False,
        widget=forms.Textarea({"rows": 5, "spellcheck": "false"}),
    )


@designer_page
def origins(request: HttpRequest, game: Game) -> HttpResponse:
    """Show and change the origins from which the game's web client may call."""
    posted = request.POST if request.method == "POST" else None
    form = OriginsForm(posted, initial={"origins": "\n".join(origins_of(game))})
    if form.is_valid():
        try:
            with editing(game, user_of(request)) as edit:
                set_origins(edit, form.cleaned_data["origins"].replace(",", " ").split())
        except Invalid as refusal:
            form.add_error("origins", refusal.detail)
        else:
            messages.success(request, _("Saved."))
            return redirect("origins", game.slug)
    return render_admin(request, "clients/origins.html", _("Web clients"), {"form": form})
