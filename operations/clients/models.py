"""One-use links, and the origins from which a game's web clients call."""

from django.db import models
from django.utils.translation import gettext_lazy as _

from accounts.models import Credential, User
from collecting.events.models import add_event_type
from collecting.models import Game, ServerKey

LINKED = add_event_type("player.linked", _("Player linked to a site account"))


class PlayerLink(Credential):
    """A secret address that a game's server got for one of its own players."""

    class Purpose(models.TextChoices):
        SIGN_IN = "sign_in"
        LINK_ACCOUNT = "link_account"

    PREFIX = "cgl_"

    name = models.CharField(max_length=100, choices=Purpose)
    player = models.ForeignKey(User, models.CASCADE, related_name="+")
    server_key = models.ForeignKey(ServerKey, models.CASCADE, related_name="+")
    page = models.CharField(max_length=200, blank=True, help_text="Where it leads, under the game's address.")
    expires_at = models.DateTimeField(db_index=True)
    used = models.BooleanField(default=False)


class Origin(models.Model):
    """A web origin whose pages may call a game's REST routes."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="origins", db_index=False)
    origin = models.CharField(max_length=300)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["game", "origin"], name="one_row_per_origin")]
