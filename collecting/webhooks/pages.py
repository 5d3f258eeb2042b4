"""The admin's pages for webhooks and their deliveries."""

from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST

from collecting.admin.forms import show_refusal
from collecting.admin.pages import owner_page, render_admin, user_of
from collecting.admin.paging import page_of
from collecting.events.feed import KEPT_FOR
from collecting.events.models import event_types
from collecting.models import Game
from collecting.webhooks import discord, rules
from collecting.webhooks.models import Delivery, Webhook
from collecting.webhooks.queueing import bodies_of
from guards.exact_json import dumps
from guards.refusals import Invalid

DELIVERIES_PER_PAGE = 25


class NewWebhookForm(forms.Form):
    url = forms.CharField(label=_("Address"), max_length=2000, widget=forms.URLInput)
    preset = forms.ChoiceField(label=_("It belongs to"), choices=Webhook.Preset.choices)


class WebhookForm(forms.Form):
    url = forms.CharField(label=_("Address"), max_length=2000, widget=forms.URLInput)
    enabled = forms.BooleanField(label=_("Switched on"), required=False)

    def __init__(self, webhook: Webhook, data: Any) -> None:
        shown = {name: getattr(webhook, name) for name in ("url", "enabled", "types", "rarities")}
        super().__init__(data, initial=shown)
        if webhook.preset == Webhook.Preset.DISCORD:
            self._add_list(
                "types", _("Events"), _("With none ticked: pulls and trades."), discord.POSSIBLE_TYPES
            )
            names = list(webhook.game.rarities.values_list("name", flat=True))
            self._add_list("rarities", _("Rare pulls"), _("With none ticked: the last of these."), names)
        else:
            self._add_list("types", _("Events"), _("With none ticked: all of them."), event_types())

    def _add_list(self, name: str, label: Any, help_text: Any, names: list[str]) -> None:
        self.fields[name] = forms.MultipleChoiceField(
            label=label,
            help_text=help_text,
            choices=[(each, each) for each in names],
            required=False,
            widget=forms.CheckboxSelectMultiple,
        )


@owner_page
def webhooks(request: HttpRequest, game: Game) -> HttpResponse:
    form = NewWebhookForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        try:
            added = rules.add_webhook(game, user_of(request), **form.cleaned_data)
        except Invalid as refusal:
            show_refusal(form, refusal)
        except rules.TooManyWebhooks as refusal:
            form.add_error(None, refusal.detail)
        else:
            messages.success(request, _("Added. Send a test to see that it arrives."))
            return redirect("webhooks:webhook", game.slug, added.pk)
    context = {"form": form, "webhooks": game.webhooks.order_by("pk"), "days": KEPT_FOR.days}
    return render_admin(request, "admin/webhooks/webhooks.html", _("Webhooks"), context)


@owner_page
def webhook_page(request: HttpRequest, game: Game, webhook: int) -> HttpResponse:
    found = get_object_or_404(game.webhooks, pk=webhook)
    form = WebhookForm(found, request.POST if request.method == "POST" else None)
    if form.is_valid():
        try:
            rules.change_webhook(found, user_of(request), **form.cleaned_data)
        except Invalid as refusal:
            show_refusal(form, refusal)
        else:
            messages.success(request, _("Saved."))
            return redirect(request.path)
    deliveries = found.deliveries.select_related("event__wallet__user", "event__entry").order_by("-pk")
    failed = deliveries.filter(status=Delivery.Status.FAILED)
    page = page_of(request, failed if "failed" in request.GET else deliveries, DELIVERIES_PER_PAGE)
    bodies = [dumps(body, indent=2) for body in bodies_of(found, list(page))]
    context = {"webhook": found, "form": form, "page": page, "failed": failed.count()}
    context["deliveries"] = list(zip(page, bodies, strict=True))
    return render_admin(request, "admin/webhooks/webhook.html", _("Webhook to %s") % found.host, context)


@owner_page
@require_POST
def act(
    request: HttpRequest, game: Game, webhook: int, what: str, delivery: int | None = None
) -> HttpResponse:
    """Do what one of the webhook page's buttons says."""
    found = get_object_or_404(game.webhooks, pk=webhook)
    if what == "delete":
        rules.delete_webhook(found, user_of(request))
        messages.success(request, _("Deleted the webhook to %s.") % found.host)
        return redirect("webhooks:webhooks", game.slug)
    try:
        if what == "rotate":
            rules.rotate_secret(found, user_of(request))
            messages.success(request, _("There is a new secret. The old one signs too for 24 hours."))
        elif what == "test":
            rules.send_test(found)
            messages.success(request, _("A test is on its way."))
        else:
            wanted: dict[str, Any] = (
                {"status": Delivery.Status.FAILED} if delivery is None else {"pk": delivery}
            )
            count = rules.resend(found, found.deliveries.filter(**wanted))
            messages.success(request, _("On their way again: %d.") % count)
    except rules.WebhookOff as refusal:
        messages.warning(request, refusal.detail)
    return redirect("webhooks:webhook", game.slug, found.pk)
