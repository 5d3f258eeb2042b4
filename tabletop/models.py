import secrets
import uuid
from datetime import datetime
from typing import Any

from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone

from accounts.models import User
from collecting.models import Box, Game, PackType
from collecting.models.fields import SHARED_ROW
from tabletop.layout import CARD, PACK, Spot
from tabletop.limits import IDLE_LIFETIME


def new_invite() -> str:
    return secrets.token_urlsafe(16)


def idle_before() -> datetime:
    return timezone.now() - IDLE_LIFETIME


class TableQuerySet(models.QuerySet["Table"]):
    def current(self) -> "TableQuerySet":
        return self.filter(active_at__gt=idle_before(), game__retired=False)

    def idle(self) -> "TableQuerySet":
        return self.filter(active_at__lte=idle_before())


class Table(models.Model):
    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    game = models.ForeignKey(Game, **SHARED_ROW)
    host = models.ForeignKey(User, models.CASCADE, related_name="hosted_tables")
    name = models.CharField(max_length=60)
    listed = models.BooleanField(default=False, help_text="In the public lobby, while the game is published.")
    invite = models.CharField(max_length=32, default=new_invite, editable=False)
    # At a published game the id, which cannot be guessed, lets a client in until the host takes that back.
    invite_only = models.BooleanField(default=False, editable=False)
    moves = models.PositiveIntegerField(default=0, editable=False)
    created_at = models.DateTimeField(auto_now_add=True)
    active_at = models.DateTimeField(default=timezone.now, db_index=True)

    objects = TableQuerySet.as_manager()

    class Meta:
        indexes = [models.Index(fields=["created_at"], condition=Q(listed=True), name="lobby")]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("table", args=[self.game.slug, self.pk])

    @property
    def is_current(self) -> bool:
        return self.active_at > idle_before() and not self.game.retired

    @property
    def link(self) -> str:
        return f"{self.get_absolute_url()}?invite={self.invite}"

    @property
    def channel(self) -> str:
        return f"table:{self.pk}"


class Seat(models.Model):
    table = models.ForeignKey(Table, models.CASCADE, related_name="seats")
    user = models.ForeignKey(User, models.CASCADE, null=True, related_name="seats")
    guest = models.CharField(max_length=64, blank=True, help_text="The digest of a guest's key.")
    name = models.CharField(max_length=150)
    removed_under = models.CharField(
        max_length=32, blank=True, help_text="The invite in force when the host removed this player."
    )

    class Meta:
        ordering = ["id"]
        constraints = [
            models.UniqueConstraint(fields=["table", "user"], name="one_seat_per_account"),
            models.UniqueConstraint(
                fields=["table", "guest"], condition=~Q(guest=""), name="one_seat_per_guest"
            ),
        ]

    @property
    def is_host(self) -> bool:
        return self.user_id == self.table.host_id

    @property
    def viewer(self) -> str:
        return str(self.pk)


class Piece(models.Model):
    """A pack, box or card that lies on a table. A token is a card here."""

    class Kind(models.TextChoices):
        PACK = "pack"
        BOX = "box"
        CARD = "card"

    table = models.ForeignKey(Table, models.CASCADE, related_name="pieces")
    kind = models.CharField(max_length=4, choices=Kind)
    pack_type = models.ForeignKey(PackType, null=True, **SHARED_ROW)
    box = models.ForeignKey(Box, null=True, **SHARED_ROW)
    dealt = models.JSONField(
        default=list, help_text="What an opened pack gave, or the one card that this is."
    )
    dealt_at = models.DateTimeField(null=True, help_text="When this card came out of its pack.")
    opened = models.BooleanField(default=False)
    face_down = models.BooleanField(default=False)
    x = models.PositiveIntegerField()
    y = models.PositiveIntegerField()
    layer = models.PositiveIntegerField(help_text="The table's count of moves when it was last touched.")

    class Meta:
        ordering = ["id"]

    @property
    def product(self) -> PackType | Box | None:
        return self.pack_type or self.box

    @property
    def card(self) -> dict[str, Any]:
        return dict(self.dealt[0]) if self.kind == self.Kind.CARD else {}

    @property
    def spot(self) -> Spot:
        return Spot(self.x, self.y, *(CARD if self.kind == self.Kind.CARD else PACK))
