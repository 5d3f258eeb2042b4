"""What the shop shows of each pack type and box."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import cached_property
from typing import Any

from django.urls import reverse
from django.utils import timezone

from boosters.opening import Counter
from boosters.wording import either
from collecting.journal.currencies import balances_of
from collecting.models import Box, Game, PackType, Wallet
from collecting.models.visibility import is_previewing
from shop.offers.terms import Availability, availability
from shop.opening import pity_counters
from shop.pages.shelf import products_of

NEW_FOR = timedelta(days=7)


@dataclass(frozen=True)
class Promise:
    """How far a player is from one pity rule."""

    tier_names: tuple[str, ...]
    colour: str
    dry: int  # packs since the last hit
    goal: int  # the dry packs after which the rule takes effect
    packs_left: int | None  # None where the rule only improves the odds

    @property
    def tiers(self) -> str:
        return either(self.tier_names)

    @property
    def packs_to_goal(self) -> int:
        return max(0, self.goal - self.dry)


def promises(pack: PackType, wallet: Wallet | None) -> list[Promise]:
    if (outline := pack.outline) is None:
        return []
    counters = pity_counters(wallet) if wallet else {}
    found = []
    for key, rule, colour in zip(pack.pity_keys, outline.pity, outline.pity_colours, strict=True):
        counter = counters.get(key, Counter())
        soft_after = rule.soft_from - 1 if rule.soft_from else None
        helps_after = [packs for packs in (soft_after, rule.boost_after) if packs is not None]
        # A rule with only first_within has nothing more to promise after the first hit.
        if rule.limit(counter) or helps_after:
            goal = rule.limit(counter) or min(helps_after)
            found.append(Promise(rule.tiers, colour, counter.dry, goal, rule.packs_left(counter)))
    return found


class ForSale:
    """The price and the terms of a pack type, box or offer, as they stand for one player."""

    wallet: Wallet | None
    product: Any
    balances: Any

    @cached_property
    def now(self) -> datetime:
        return timezone.now()

    @cached_property
    def left(self) -> Availability:
        return availability(self.product, self.wallet, self.now)

    @property
    def short(self) -> int:
        return max(0, int((self.product.cost or 0) - self.balances.get(self.product.currency, 0)))

    @property
    def in_season(self) -> bool:
        return bool(self.product.in_season(self.now))

    @property
    def is_new(self) -> bool:
        return (
            self.in_season
            and self.product.starts_at is not None
            and self.now - self.product.starts_at < NEW_FOR
        )

    @property
    def changes_in(self) -> int:
        """Count the seconds until the sale ends or the player's limit starts afresh; 0 is never."""
        moments = [
            moment for moment in (self.product.ends_at, self.left.resets_at) if moment and moment > self.now
        ]
        return int((min(moments) - self.now).total_seconds()) + 1 if moments else 0


@dataclass(frozen=True)
class Offer(ForSale):
    game: Game
    wallet: Wallet | None
    pack: PackType
    box: Box | None = None
    known_balances: dict[str, int] | None = None  # so that a page of offers reads them once

    @cached_property
    def balances(self) -> dict[str, int]:
        return self.known_balances or _balances(self.wallet)

    @property
    def kind(self) -> str:
        return "box" if self.box else "pack"

    @cached_property
    def listing(self) -> "Offer":
        """Return the offer as it is for everyone."""
        return Offer(self.game, None, self.pack, self.box)

    @property
    def product(self) -> PackType | Box:
        return self.box or self.pack

    @property
    def size(self) -> str:
        """Give the number of cards in a pack, such as "5" or "14–15"."""
        outline = self.pack.outline
        return "–".join(map(str, sorted({outline.min_size, outline.max_size}))) if outline else ""

    @property
    def promises(self) -> tuple[Promise, ...]:
        return tuple(promises(self.pack, self.wallet))

    @property
    def can_be_dealt(self) -> bool:
        return bool(self.pack.recipe_digest) and not self.pack.problem

    @property
    def saving(self) -> int:
        """Work out how much less a box costs than its packs."""
        if self.box is None or self.box.cost is None or self.pack.cost is None:
            return 0
        if self.box.currency != self.pack.currency:
            return 0
        return self.pack.cost * self.box.count - self.box.cost

    @property
    def contents_url(self) -> str:
        return reverse("pack-contents", args=[self.game.slug, self.pack.slug])


def _is_listed(product: PackType | Box) -> bool:
    return not product.retired and (is_previewing() or not product.unreleased)


def _balances(wallet: Wallet | None) -> dict[str, int]:
    return balances_of(wallet) if wallet else {}


def offers(game: Game, wallet: Wallet | None, *, is_creator: bool) -> list[Offer]:
    """List pack types, then boxes, in the creator's order. Only the creator sees those not on sale."""
    held = _balances(wallet)
    products = products_of(game)
    packs = [Offer(game, wallet, pack, None, held) for pack in products.packs if _is_listed(pack)]
    boxes = [Offer(game, wallet, box.pack, box, held) for box in products.boxes if _is_listed(box)]
    return [
        offer for offer in packs + boxes if is_creator or (offer.product.cost is not None and offer.in_season)
    ]
