"""Issues, finds and uses up the links that a game's server hands to its own players."""

from datetime import timedelta

from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from collecting.models import ServerKey
from guards.refusals import Refusal
from guards.transactions import action
from operations.clients.models import PlayerLink
from operations.clients.players import own_player

Purpose = PlayerLink.Purpose
# Linking leaves time to sign up first.
LIFETIMES = {Purpose.SIGN_IN: timedelta(minutes=5), Purpose.LINK_ACCOUNT: timedelta(minutes=30)}


class LinkSpent(Refusal):
    status, code = 410, "link_spent"
    default_detail = _("This link was used already, or has expired. Go back to the game for a new one.")


@action()
def issue_link(key: ServerKey, name: str, purpose: Purpose, page: str = "") -> tuple[PlayerLink, str]:
    """Make a link for one of the game's own players, and return it with its secret."""
    player, expires_at = own_player(key.game, name), timezone.now() + LIFETIMES[purpose]
    return PlayerLink.issue(name=purpose, player=player, server_key=key, page=page, expires_at=expires_at)


def find_link(secret: str, purpose: Purpose) -> PlayerLink:
    """Find a link that has not expired, whether or not it was used."""
    links = PlayerLink.objects.filter(name=purpose, expires_at__gt=timezone.now(), player__is_active=True)
    link = (
        links.select_related("player", "server_key__game").filter(digest=PlayerLink.digest_of(secret)).first()
    )
    if link is None:
        raise LinkSpent
    return link


def use_up(link: PlayerLink) -> None:
    """Mark a link as used. Of several requests that do so at once, all but one are refused."""
    if not PlayerLink.objects.filter(pk=link.pk, used=False).update(used=True):
        raise LinkSpent
