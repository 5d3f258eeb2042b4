"""Counts what players do towards their quests, in the transaction that does it, under their wallet's lock."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from collecting import ledger
from collecting.journal.transfers import Move
from collecting.models import Game, Wallet
from collecting.models.visibility import previewing
from guards.background import enqueue
from guards.refusals import Invalid, NotFound
from guards.transactions import action
from shop.models import CRAFT, OPENING, PURCHASE
from shop.offers.models import OFFER
from shop.quests.models import COMPLETING, Goal, QuestProgress
from shop.quests.paying import pay_quests
from shop.quests.standing import Standing, cards_of, quests_on, standings

BY_THE_PLAYER = (PURCHASE, OFFER, OPENING, CRAFT)  # kinds of move that show that they came that day


@dataclass
class Deeds:
    """What a player is doing at this moment. Its changes to their cards are not written yet."""

    wallet: Wallet
    came: bool = False
    times: Mapping[str, int] = field(default_factory=dict)  # by goal
    reported: Mapping[int, int] = field(default_factory=dict)  # by quest id
    crafted: Mapping[int, int] = field(default_factory=dict)  # by card id, as is the next
    cards: Mapping[int, int] | None = None  # None where the collection need not be looked at

    @cached_property
    def held(self) -> dict[int, int]:
        """Return the copies so far of every card that the player has ever held."""
        return dict(self.wallet.holdings.values_list("card_id", "copies"))


def count_moves(moves: Sequence[Move]) -> None:
    """Count the moves that the journal is about to write for one wallet."""
    cards: Counter[int] = Counter()
    crafted: Counter[int] = Counter()
    for move in moves:
        cards.update(move.cards)
        crafted.update(move.cards if move.kind == CRAFT else {})
    opened = {Goal.OPEN_PACKS.value: sum(move.kind == OPENING for move in moves)}
    came = any(move.kind in BY_THE_PLAYER for move in moves)
    advance(Deeds(moves[0].wallet, came, opened, crafted=crafted, cards=cards or None))


@action()
def report_progress(game: Game, player: User, slug: str, amount: int) -> Standing:
    """Add to a player's progress with a quest whose goal only the game's own server can see."""
    wallet, now = ledger.lock_wallet(game, player, entering=False), timezone.now()
    if not (quests := [quest for quest in quests_on(game, now) if quest.slug == slug]):
        raise NotFound(_("This game has no quest “%s” at the moment.") % slug)
    if quests[0].goal != Goal.CUSTOM:
        raise Invalid(_("This quest is counted here. Only one with the goal “custom” can be reported."))
    advance(Deeds(wallet, reported={quests[0].pk: amount}))
    return standings(game, wallet, quests, now)[0]


@previewing(False)
def advance(deeds: Deeds) -> None:
    """Move the locked wallet's quests on. It never refuses, since a pack may have been dealt by now."""
    game, now, moved = deeds.wallet.game, timezone.now(), []
    for standing in standings(game, deeds.wallet, quests_on(game, now), now):
        row = standing.row
        if standing.done:
            continue
        progress = min(_progress_after(standing, deeds), standing.count)
        new_day = standing.quest.goal == Goal.STREAK and deeds.came and standing.days_since_moved
        if progress != row.progress or progress == standing.count or new_day:
            row.progress, row.moved_at = progress, now
            if progress == standing.count:
                row.done_at, row.goods = now, standing.quest.goods
            moved.append(row)
    for row in moved:
        row.pk = None  # so that new rows and old are one statement
    QuestProgress.objects.bulk_create(
        moved,
        update_conflicts=True,
        unique_fields=["wallet", "period", "quest"],
        update_fields=["progress", "moved_at", "done_at", "goods"],
    )
    if any(row.done_at for row in moved):
        enqueue(pay_quests, deeds.wallet.pk)


def _progress_after(standing: Standing, deeds: Deeds) -> int:
    quest, before = standing.quest, standing.row.progress
    if quest.goal == Goal.STREAK:
        is_new_day = standing.days_since_moved > 0 or not before
        return standing.progress + 1 if deeds.came and is_new_day else before
    if quest.goal == Goal.CRAFT_CARDS:
        return before + sum(n for pk, n in deeds.crafted.items() if pk in cards_of(quest, standing.game))
    if quest.goal in (Goal.COLLECT_CARDS, *COMPLETING) and deeds.cards is not None:
        wanted = cards_of(quest, standing.game)
        if quest.goal in COMPLETING:
            return sum(
                deeds.held.get(pk, 0) + deeds.cards.get(pk, 0) > 0
                for pk in wanted & {*deeds.held, *deeds.cards}
            )
        # A holding outlives its last copy, so a card that is scrapped and regained is not new.
        new = len(wanted & (deeds.cards.keys() - deeds.held.keys()))
        return new + (before if quest.per else len(wanted & deeds.held.keys()))
    return before + deeds.times.get(quest.goal, 0) + deeds.reported.get(quest.pk, 0)
