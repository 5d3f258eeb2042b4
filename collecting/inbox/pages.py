"""The player's Inbox page, and the admin's page for announcements."""

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST

from collecting.access import player_page
from collecting.admin.pages import render_admin, support_page, user_of
from collecting.admin.paging import page_of
from collecting.inbox import announcing, reading
from collecting.inbox.models import MAX_TEXT, MAX_TITLE
from collecting.models import Game, Wallet

PER_PAGE = 30


class AnnouncementForm(forms.Form):
    title = forms.CharField(label=_("Title"), max_length=MAX_TITLE)
    text = forms.CharField(
        label=_("Text"), max_length=MAX_TEXT, required=False, widget=forms.Textarea({"rows": 5})
    )


@player_page
def inbox(request: HttpRequest, game: Game, wallet: Wallet) -> HttpResponse:
    page = page_of(request, reading.inbox_of(wallet), PER_PAGE)
    context = {"game": game, "wallet": wallet, "page": page, "notices": reading.describe(wallet, list(page))}
    return render(request, "inbox/inbox.html", context)


@support_page
def announcements(request: HttpRequest, game: Game) -> HttpResponse:
    form = AnnouncementForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        announcing.announce(game, user_of(request), **form.cleaned_data)
        messages.success(request, _("It is in every player's inbox."))
        return redirect(request.path)
    context = {"form": form, "page": page_of(request, announcing.announcements_of(game), PER_PAGE)}
    return render_admin(request, "admin/announcements.html", _("Announcements"), context)


@support_page
@require_POST
def withdraw(request: HttpRequest, game: Game, announcement: int) -> HttpResponse:
    notice = get_object_or_404(announcing.announcements_of(game), pk=announcement)
    announcing.withdraw(notice, user_of(request))
    messages.success(request, _("Withdrew “%s”.") % notice.title)
    return redirect("announcements", game.slug)
