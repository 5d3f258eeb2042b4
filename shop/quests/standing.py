"""Which quests are on, and how far a player is with each."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date, datetime

from collecting.days import date_at, first_day, span
from collecting.editing.goods_parts import live_parts
from collecting.models import Game, Wallet
from collecting.models.visibility import cache_key
from guards.caching import kept
from shop.quests.models import COMPLETING, Goal, Quest, QuestProgress

ONCE = date(2000, 1, 1)  # the period of a quest that does not repeat


def quests_on(game: Game, now: datetime) -> list[Quest]:
    """Return the quests that players can see and advance at this moment."""
    return [
        quest
        for quest in live_parts(Quest, game)
        if (quest.starts_at or now) <= now
        and (quest.ends_at is None or now < quest.ends_at)
        and target_of(quest, game)
    ]


def cards_of(quest: Quest, game: Game) -> frozenset[int]:
    """Return the ids of the cards that count for a quest. Completing asks for no token and no variant."""
    return _cards(game, cache_key(game), quest.set, quest.rarity, quest.goal in COMPLETING)


@kept
def _cards(game: Game, key: str, in_set: str, rarity: str, completing: bool) -> frozenset[int]:
    cards = game.cards.filter(
        **{name: value for name, value in (("set", in_set), ("rarity__name", rarity)) if value}
    )
    return frozenset(
        (cards.filter(kind="card", variant_of=None) if completing else cards).values_list("pk", flat=True)
    )


def target_of(quest: Quest, game: Game) -> int:
    return len(cards_of(quest, game)) if quest.goal in COMPLETING else quest.count


@dataclass
class Standing:
    """A player's progress with a quest in the period that holds `now`. Its row may not be saved yet."""

    game: Game
    quest: Quest
    row: QuestProgress
    now: datetime

    @property
    def count(self) -> int:
        return target_of(self.quest, self.game)

    @property
    def done(self) -> bool:
        return self.row.done_at is not None

    @property
    def days_since_moved(self) -> int:
        return (date_at(self.game, self.now) - date_at(self.game, self.row.moved_at)).days

    @property
    def progress(self) -> int:
        if self.done:
            return self.count
        broken = self.quest.goal == Goal.STREAK and self.days_since_moved > 1
        return 0 if broken else min(self.row.progress, self.count)

    @property
    def resets_at(self) -> datetime | None:
        """Return when the quest starts afresh, or None if it does not before it ends."""
        moment = span(self.game, self.quest.per, self.now)[1] if self.quest.per else None
        return None if moment and self.quest.ends_at and self.quest.ends_at <= moment else moment


def standings(game: Game, wallet: Wallet | None, quests: Iterable[Quest], now: datetime) -> list[Standing]:
    """Return a player's standing in each of these quests, in one query. A visitor has not begun any."""
    today = date_at(game, now)
    periods = {quest: first_day(quest.per, today) if quest.per else ONCE for quest in quests}
    rows = wallet.quest_progress.filter(period__in=set(periods.values())) if wallet and periods else []
    stored = {(row.quest_id, row.period): row for row in rows}
    return [
        Standing(
            game,
            quest,
            stored.get((quest.pk, period))
            or QuestProgress(wallet=wallet, quest=quest, period=period, moved_at=now),
            now,
        )
        for quest, period in periods.items()
    ]
