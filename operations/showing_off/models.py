import secrets

from django.db import models
from django.db.models import Q
from django.urls import reverse

from collecting.models import Game, PlayerDeck, Wallet
from shop.models import Opening


def new_link_key() -> str:
    return secrets.token_hex(12)


class Profile(models.Model):
    """What a player has chosen to show. One who has no row has these defaults."""

    wallet = models.OneToOneField(Wallet, models.CASCADE, related_name="profile")
    public = models.BooleanField(default=False, help_text="Whoever can see the game may see the profile.")
    shows_binder = models.BooleanField(default=False, help_text="The profile lists every card held.")
    showcase = models.JSONField(default=list, blank=True, help_text="Card codes, in order.")
    on_leaderboards = models.BooleanField(default=True)
    in_rare_pulls = models.BooleanField(default=True)


class SharedLink(models.Model):
    """An address at which anyone may see one opening or one deck. Withdrawing it deletes the row."""

    wallet = models.ForeignKey(Wallet, models.CASCADE, related_name="shared_links")
    key = models.CharField(max_length=24, unique=True, default=new_link_key)
    opening = models.OneToOneField(Opening, models.CASCADE, null=True, related_name="shared_link")
    deck = models.OneToOneField(PlayerDeck, models.CASCADE, null=True, related_name="shared_link")
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = [
            models.CheckConstraint(
                condition=Q(opening=None, deck__isnull=False) | Q(opening__isnull=False, deck=None),
                name="a_link_shares_one_thing",
            )
        ]

    def get_absolute_url(self) -> str:
        return reverse("showing-off:shared", args=[self.wallet.game.slug, self.key])

    @property
    def title(self) -> str:
        return self.opening.pack_name if self.opening else str(self.deck)


class Tally(models.Model):
    """The scores of a game that has too many players to count on every request. The worker renews it."""

    game = models.OneToOneField(Game, models.CASCADE, related_name="tally")
    scores = models.JSONField(default=dict, help_text="{leaderboard: {wallet id: score}}")
    cards_digest = models.CharField(max_length=64, help_text="Of the cards that counted.")
    last_entry = models.BigIntegerField(default=0, help_text="Journal entries up to this one are counted.")
    last_reward = models.BigIntegerField(default=0, help_text="Rewards up to this one are counted.")
    counted_at = models.DateTimeField(auto_now=True)
