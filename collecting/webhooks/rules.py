"""What a game's owner or server may do with its webhooks."""

import asyncio
import base64
import secrets
from collections.abc import Sequence
from datetime import timedelta

from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from collecting.events.feed import feed_of
from collecting.events.models import event_types
from collecting.models import Game, Role
from collecting.quotas.checking import require_room_for_webhook
from collecting.webhooks import discord
from collecting.webhooks.attempts import switch_off
from collecting.webhooks.models import Delivery, Webhook
from guards import outbound
from guards.refusals import Invalid, Refusal
from guards.transactions import action

MAX_WEBHOOKS = 10  # in one game
OLD_SECRET_LASTS = timedelta(hours=24)
LOOKUP_SECONDS = 2


class TooManyWebhooks(Refusal):
    code = "too_many_webhooks"


class WebhookOff(Refusal):
    code = "webhook_off"


def add_webhook(
    game: Game,
    by: User | None,
    url: str,
    *,
    preset: str = Webhook.Preset.STANDARD,
    types: Sequence[str] = (),
    rarities: Sequence[str] = (),
    enabled: bool = True,
) -> Webhook:
    """Add a webhook, which gets the events from now on. `by` is None for the game's server."""
    webhook = Webhook(game=game, url=url, preset=preset, secret=_new_secret(), enabled=enabled)
    _check_url(url)
    _choose(webhook, types, rarities)
    webhook.after = feed_of(game.pk).numbered
    with action():
        Game.objects.select_for_update(no_key=True).get(pk=game.pk)  # so that the count holds
        if game.webhooks.count() >= MAX_WEBHOOKS:
            raise TooManyWebhooks(_("A game may have %d webhooks. Delete one first.") % MAX_WEBHOOKS)
        webhook.save()
        require_room_for_webhook(game)
        _log(webhook, by, _("Added a webhook to %s"))
    return webhook


def change_webhook(
    webhook: Webhook,
    by: User | None,
    *,
    url: str | None = None,
    types: Sequence[str] | None = None,
    rarities: Sequence[str] | None = None,
    enabled: bool | None = None,
) -> None:
    """Change what is given. A new address, or switching it on, also forgives its failures."""
    if moved := url not in (None, webhook.url):
        _check_url(webhook.url if url is None else url)
    _choose(webhook, types, rarities)
    webhook.url, fields = url or webhook.url, ["url", "types", "rarities"]
    if revived := bool(enabled) and not webhook.enabled:
        webhook.enabled, webhook.disabled_because, webhook.after = True, "", feed_of(webhook.game_id).numbered
        fields += ["enabled", "disabled_because", "after"]
    with action():
        Webhook.objects.filter(pk=webhook.pk).update(**{name: getattr(webhook, name) for name in fields})
        if moved or revived:
            _forgive(webhook)
        if enabled is False and webhook.enabled:
            switch_off(webhook)
        _log(webhook, by, _("Changed the webhook to %s"))


@action()
def delete_webhook(webhook: Webhook, by: User | None) -> None:
    _log(webhook, by, _("Deleted the webhook to %s"))
    for locked in Webhook.objects.select_for_update().filter(pk=webhook.pk):
        locked.delete()


@action()
def rotate_secret(webhook: Webhook, by: User | None) -> None:
    """Make a new secret. For a day the old one signs too, so that the receiver can change over."""
    webhook.old_secret, webhook.secret = webhook.secret, _new_secret()
    webhook.old_secret_until = timezone.now() + OLD_SECRET_LASTS
    webhook.save(update_fields=["secret", "old_secret", "old_secret_until"])
    _log(webhook, by, _("Rotated the secret of the webhook to %s"))


@action()
def send_test(webhook: Webhook) -> Delivery:
    """Queue a test, which is tried once. While one is waiting, that one is returned."""
    _require_on(webhook)
    tests = webhook.deliveries.filter(event=None)
    _unpause(webhook)
    tests.filter(created_at__lt=timezone.now() - timedelta(days=1)).delete()
    return tests.filter(status=Delivery.Status.PENDING).first() or webhook.deliveries.create()


@action()
def resend(webhook: Webhook, deliveries: QuerySet[Delivery]) -> int:
    """Make these deliveries due now, under the ids that they had, and return how many there are."""
    _require_on(webhook)
    _unpause(webhook)
    return deliveries.update(status=Delivery.Status.PENDING, due_at=timezone.now())


def _require_on(webhook: Webhook) -> None:
    if not webhook.enabled:
        raise WebhookOff(_("This webhook is switched off. Switch it on first."))


def _unpause(webhook: Webhook) -> None:
    Webhook.objects.filter(pk=webhook.pk).update(paused_until=timezone.now())


def _forgive(webhook: Webhook) -> None:
    webhook.failures, webhook.failing_since, webhook.paused_until = 0, None, timezone.now()
    webhook.save(update_fields=["failures", "failing_since", "paused_until"])


def _new_secret() -> str:
    return f"whsec_{base64.b64encode(secrets.token_bytes(32)).decode()}"


def _choose(webhook: Webhook, types: Sequence[str] | None, rarities: Sequence[str] | None) -> None:
    """Set the types and rarities that are given, or refuse one that this webhook could never get."""
    to_discord = webhook.preset == Webhook.Preset.DISCORD
    known_types = discord.POSSIBLE_TYPES if to_discord else event_types()
    if unknown := set(types or ()) - set(known_types):
        facts = {"type": min(unknown), "known": ", ".join(known_types)}
        raise Invalid(_("“%(type)s” is not a type that this webhook can get: %(known)s.") % facts, "types")
    if rarities and not to_discord:
        raise Invalid(_("Only a Discord webhook takes rarities."), "rarities")
    if unknown := set(rarities or ()) - set(webhook.game.rarities.values_list("name", flat=True)):
        raise Invalid(_("This game has no rarity “%s”.") % min(unknown), "rarities")
    webhook.types = webhook.types if types is None else sorted(set(types))
    webhook.rarities = webhook.rarities if rarities is None else sorted(set(rarities))


def _check_url(url: str) -> None:
    """Refuse an address that is plainly not public. Each delivery checks again, so a slow lookup passes."""
    loop = asyncio.new_event_loop()  # `asyncio.run` would wait for the lookup's thread
    try:
        loop.run_until_complete(asyncio.wait_for(outbound.resolve(outbound.check_url(url)), LOOKUP_SECONDS))
    except outbound.AddressRefused as error:
        raise Invalid(error, "url") from error
    except (outbound.FetchError, TimeoutError):
        return
    finally:
        loop.close()


def _log(webhook: Webhook, by: User | None, summary: str) -> None:
    summary = summary % webhook.host + ("" if by else _(", with a server key"))
    webhook.game.changes.create(by=by, summary=summary, role=Role.OWNER)
