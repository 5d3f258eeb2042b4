import secrets
import uuid
from datetime import datetime, timedelta
from functools import cached_property
from typing import Any

from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from collecting.events.models import add_event_type
from collecting.models import Game, PackType, Wallet
from collecting.models.fields import SHARED_ROW, StoredGoods
from collecting.models.journal import add_kind

ENTRY = add_kind("event_entry", _("Event entry"), "matches.Entrant", event="tournament.entry_paid")
REFUND = add_kind(
    "event_refund", _("Entry refunded"), "matches.Entrant", event="tournament.entry_refunded", inbox=True
)
PRIZE = add_kind("event_prize", _("Prize"), "matches.Entrant", event="tournament.prize_paid", inbox=True)
# Its source is the first of the packs that the player's seat was dealt at that time.
KEPT = add_kind(
    "event_cards", _("Cards from an event"), "matches.DealtPack", "", event="tournament.cards_kept"
)
PAIRED = add_event_type("tournament.paired", _("Event round paired"))
FINISHED = add_event_type("tournament.finished", _("Event finished"))

WEEK = timedelta(days=7)


def new_seed() -> str:
    return secrets.token_hex(32)


class TournamentRules(models.Model):
    """What a creator has set for all of a game's events. A game without this row has the defaults."""

    game = models.OneToOneField(Game, models.CASCADE, related_name="+")
    deck_size = models.PositiveIntegerField(null=True, help_text="Empty: the game's.")
    basic_cards = models.JSONField(default=list, help_text="Codes of cards that any deck may have for free.")
    bot_attribute = models.CharField(max_length=100, blank=True)


class Tournament(models.Model):
    """A sealed event, draft or league. Whatever changes it, its entrants or its pairings locks this row."""

    class Format(models.TextChoices):
        DRAFT = "draft", _("Booster draft")
        SEALED = "sealed", _("Sealed")

    class Status(models.TextChoices):
        OPEN = "open", _("Open")
        DRAFTING = "drafting", _("Drafting")
        BUILDING = "building", _("Building decks")
        PLAYING = "playing", _("Playing")
        FINISHED = "finished", _("Finished")
        CANCELLED = "cancelled", _("Cancelled")

    # Random, because knowing it is what lets a friend join.
    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    game = models.ForeignKey(Game, models.CASCADE, related_name="tournaments")
    host = models.ForeignKey(User, models.PROTECT, related_name="+")
    name = models.CharField(max_length=80, blank=True)
    format = models.CharField(max_length=10, choices=Format)
    status = models.CharField(max_length=10, choices=Status, default=Status.OPEN.value, db_index=True)
    listed = models.BooleanField(default=False)
    seats = models.PositiveSmallIntegerField()
    packs = models.JSONField(help_text="The type's id, for each pack that a seat gets.")
    pick_seconds = models.PositiveSmallIntegerField(null=True, help_text="Empty: no clock.")
    deck_size = models.PositiveIntegerField()
    basic_cards = models.JSONField(default=list)
    rounds = models.PositiveSmallIntegerField(null=True, help_text="Empty until the first round decides it.")
    round = models.PositiveSmallIntegerField(default=0)

    weeks = models.PositiveSmallIntegerField(default=1, help_text="More than one makes it a league.")
    weekly_packs = models.JSONField(default=list, help_text="Likewise, for each week after the first.")
    week = models.PositiveSmallIntegerField(default=1)

    keep = models.BooleanField(default=False)
    entry = models.JSONField(default=dict, help_text="{currency code: amount}")
    prizes_paid = models.BooleanField(default=False)

    seed = models.CharField(max_length=64, default=new_seed, help_text="For the bots and the pairings.")
    recipes = models.JSONField(default=dict, help_text="{pack type id: recipe hash}, as at the start.")
    draft = models.JSONField(null=True, help_text="See engine.draft. It holds every pack, so is never shown.")
    created_at = models.DateTimeField(auto_now_add=True)
    started_at = models.DateTimeField(null=True)
    active_at = models.DateTimeField(default=timezone.now, help_text="When it last changed.")

    def __str__(self) -> str:
        return self.name or (gettext("Sealed league") if self.weeks > 1 else self.get_format_display())

    def get_absolute_url(self) -> str:
        return reverse("tournament", args=[self.game.slug, self.id])

    @property
    def channel(self) -> str:
        return f"tournament:{self.id}"

    @cached_property
    def prizes(self) -> list[Any]:
        """Return the goods for first place, second place and so on."""
        return [prize.goods for prize in self.prize_set.all()]

    @property
    def moves_goods(self) -> bool:
        return bool(self.keep or self.entry or self.prizes)

    @property
    def is_over(self) -> bool:
        return self.status in (Status.FINISHED, Status.CANCELLED)

    @property
    def has_pools(self) -> bool:
        """Say whether the cards are all in their pools: the packs are open, and any draft has ended."""
        return self.status in (Status.BUILDING, Status.PLAYING, Status.FINISHED)

    @property
    def next_packs_at(self) -> datetime | None:
        """Return when a league next adds packs."""
        running = self.week < self.weeks and not self.is_over
        return self.started_at + WEEK * self.week if self.started_at and running else None


Format, Status = Tournament.Format, Tournament.Status
UNFINISHED = (Status.OPEN, Status.DRAFTING, Status.BUILDING, Status.PLAYING)


class Prize(models.Model):
    """What one place in an event wins."""

    tournament = models.ForeignKey(Tournament, models.PROTECT)
    game = models.ForeignKey(Game, **SHARED_ROW)
    place = models.PositiveSmallIntegerField()
    goods = StoredGoods()

    class Meta:
        ordering = ["place"]


class Entrant(models.Model):
    """A player in an event. A bot has no row: it is a seat of the draft that no entrant has."""

    tournament = models.ForeignKey(Tournament, models.PROTECT, related_name="entrants")
    wallet = models.ForeignKey(Wallet, models.PROTECT, related_name="tournament_entries")
    seat = models.PositiveSmallIntegerField(default=0, help_text="From 0, drawn by lot at the start.")
    withdrawn = models.BooleanField(
        default=False, help_text="Left before the start. Joining makes a new row."
    )
    dropped = models.BooleanField(default=False, help_text="Left after the start.")
    removed = models.BooleanField(default=False, help_text="The host took them out, so they cannot return.")
    paid = models.JSONField(default=dict, help_text="{currency code: amount}")
    refunded = models.BooleanField(default=False)
    pool = models.JSONField(default=list, help_text="A card's code for each copy.")
    deck = models.JSONField(default=dict, help_text="{card code: copies}")
    prize = models.JSONField(null=True, help_text="The goods that were paid.")
    seen_at = models.DateTimeField(default=timezone.now)
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["seat", "id"]
        constraints = [
            models.UniqueConstraint(
                fields=["tournament", "wallet"], condition=Q(withdrawn=False), name="one_entry_per_player"
            )
        ]

    @property
    def name(self) -> str:
        return self.wallet.user.shown_name


class DealtPack(models.Model):
    """A pack that an event opened, with all that is needed to deal it again."""

    tournament = models.ForeignKey(Tournament, models.PROTECT, related_name="dealt_packs")
    seat = models.PositiveSmallIntegerField()
    week = models.PositiveSmallIntegerField()
    pack_type = models.ForeignKey(PackType, db_index=False, **SHARED_ROW)
    recipe_digest = models.CharField(max_length=64)
    secret_seed = models.CharField(max_length=64)
    state = models.JSONField(help_text="What the deal read, as in an opening.")
    cards = models.JSONField(help_text="In dealing order, as Dealt.to_json() writes them.")
    dealt_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["id"]

    @property
    def codes(self) -> list[str]:
        return [card["code"] for card in self.cards]


class Pairing(models.Model):
    """Two entrants' match in one round, or one's bye."""

    class Result(models.TextChoices):
        FIRST = "first"
        SECOND = "second"
        DRAW = "draw"

    class Source(models.TextChoices):
        BYE = "bye", _("Bye")
        DROP = "drop", _("A player dropped")
        DUEL = "duel", _("Played here")
        SERVER = "server", _("Reported by the game")
        PLAYERS = "players", _("Agreed by both players")
        HOST = "host", _("Settled by the host")

    tournament = models.ForeignKey(Tournament, models.PROTECT, related_name="pairings")
    round = models.PositiveSmallIntegerField()
    first = models.ForeignKey(Entrant, models.PROTECT, related_name="+")
    second = models.ForeignKey(Entrant, models.PROTECT, null=True, related_name="+")
    first_says = models.CharField(max_length=10, choices=Result, blank=True)
    second_says = models.CharField(max_length=10, choices=Result, blank=True)
    result = models.CharField(max_length=10, choices=Result, blank=True)
    source = models.CharField(max_length=10, choices=Source, blank=True)
    confirmed = models.BooleanField(default=False, help_text="Whether prizes may be paid on this result.")
    duel = models.OneToOneField("matches.Duel", models.SET_NULL, null=True, related_name="pairing")

    class Meta:
        ordering = ["round", "id"]
        constraints = [
            models.UniqueConstraint(fields=["tournament", "round", "first"], name="one_pairing_per_round")
        ]

    @property
    def is_disputed(self) -> bool:
        return bool(self.first_says and self.second_says and not self.result)

    def winner_if(self, result: str) -> Entrant | None:
        """Return who won if this is the result, or None for a draw or no result."""
        return {"first": self.first, "second": self.second}.get(result)

    @property
    def winner(self) -> Entrant | None:
        return self.winner_if(self.result)

    def side_of(self, entrant: Entrant | None) -> str:
        """Return "first" or "second" for one of its players, and "" for anyone else."""
        return {self.first_id: "first", self.second_id: "second"}.get(entrant.pk, "") if entrant else ""
