"""Notices, and how far each player has read the announcements."""

from django.db import models
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from collecting.events.models import add_event_type
from collecting.models.fields import SHARED_ROW
from collecting.models.games import Game
from collecting.models.journal import JournalEntry
from collecting.models.players import Wallet

ANNOUNCEMENT, NOTICE = "announcement", "notice"
ANNOUNCEMENT_POSTED = add_event_type("announcement.posted", _("Announcement posted"))
MAX_TITLE, MAX_TEXT = 200, 2000


class Notice(models.Model):
    """One item of a player's inbox. An announcement has no wallet, and is in every player's."""

    game = models.ForeignKey(Game, db_index=False, **SHARED_ROW)
    wallet = models.ForeignKey(Wallet, null=True, **SHARED_ROW)
    sender = models.ForeignKey(Wallet, null=True, help_text="The player whom it names.", **SHARED_ROW)
    kind = models.CharField(max_length=40)
    entry = models.ForeignKey(JournalEntry, null=True, db_index=False, **SHARED_ROW)
    title = models.CharField(max_length=MAX_TITLE, blank=True, help_text="Empty if it has an entry.")
    text = models.TextField(blank=True)
    link = models.CharField(max_length=500, blank=True, help_text="A path on this site.")
    at = models.DateTimeField(default=timezone.now, db_index=True)
    read = models.BooleanField(default=False, help_text="Never set on an announcement.")

    class Meta:
        indexes = [models.Index(fields=["game", "id"], condition=Q(wallet=None), name="announcements")]


class AnnouncementsRead(models.Model):
    """The last announcement that a player has read."""

    wallet = models.OneToOneField(Wallet, models.CASCADE, primary_key=True, related_name="+")
    up_to = models.BigIntegerField()
