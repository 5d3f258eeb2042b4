"""Tells the quests what players do."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from django.core.cache.backends.locmem import LocMemCache
from django.db import transaction
from django.db.models.signals import pre_save
from django.dispatch import receiver
from django.utils import timezone

from collecting import ledger
from collecting.days import date_at
from collecting.journal.transfers import Move, about_to_move
from collecting.models import Box, PackType, Rarity, Wallet
from guards.transactions import action, inside_action
from shop.quests.counting import Deeds, advance, count_moves
from shop.quests.models import Goal, Quest
from shop.quests.paying import unpaid
from shop.quests.standing import quests_on

# Visits that this process has counted, so that only a day's first takes a lock.
_counted = LocMemCache("quest-visits", {"TIMEOUT": 24 * 3600, "OPTIONS": {"MAX_ENTRIES": 20_000}})


@receiver(about_to_move)
def count_journal_moves(moves: Sequence[Move], **signal: Any) -> None:
    count_moves(moves)


@receiver(ledger.match_played)
def count_match(wallet: Wallet, won: bool, **signal: Any) -> None:
    advance(Deeds(wallet, came=True, times={Goal.PLAY_MATCHES.value: 1, Goal.WIN_MATCHES.value: int(won)}))


@receiver(ledger.player_came)
def count_visit(wallet: Wallet, **signal: Any) -> None:
    """Count the day towards streaks, and the collection towards quests that are newer than it."""
    game, now = wallet.game, timezone.now()
    # Inside an action, locking the wallet here could take it out of order. A purchase counts anyway.
    if inside_action() or not (quests := quests_on(game, now)):
        return
    key, visit = str(wallet.pk), (game.revision, date_at(game, now), len(quests))
    if _counted.get(key) != visit:
        with action():
            advance(Deeds(ledger.lock_wallet(game, wallet.user), came=True, cards={}))
            transaction.on_commit(partial(_counted.set, key, visit))


@receiver(pre_save, sender=Rarity)
def follow_rarity(instance: Rarity, **signal: Any) -> None:
    if instance.pk:
        old_name = Rarity.with_retired.filter(pk=instance.pk).exclude(name=instance.name).values("name")
        Quest.with_retired.filter(game_id=instance.game_id, rarity__in=old_name).update(rarity=instance.name)


@receiver(pre_save, sender=PackType)
@receiver(pre_save, sender=Box)
def follow_slug_in_unpaid_rewards(instance: PackType | Box, **signal: Any) -> None:
    renamed = type(instance).with_retired.filter(pk=instance.pk).exclude(slug=instance.slug)
    if instance.pk and (old := renamed.values_list("slug", flat=True).first()):
        part = "boxes" if isinstance(instance, Box) else "packs"
        waiting: Any = unpaid().filter(quest__game=instance.game_id, **{f"goods__{part}__has_key": old})
        for pk, goods in waiting.values_list("pk", "goods"):
            goods[part][instance.slug] = goods[part].pop(old)
            unpaid().filter(pk=pk).update(goods=goods)
