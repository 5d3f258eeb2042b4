"""The end of every match, reported or built in: what each player earns is fixed here, and paid later."""

from collections.abc import Sequence
from datetime import datetime
from typing import NamedTuple

from django.db.models import Sum
from django.utils.translation import gettext as _

from accounts.models import User
from collecting.days import span
from collecting.ledger import lock_wallet, match_played
from collecting.models import Game, Wallet
from guards.background import enqueue
from guards.refusals import Invalid, MatchConflict
from guards.transactions import action
from matches.models import Against, Match, Outcome, Reward
from matches.paying import pay_rewards


class Finish(NamedTuple):
    """How the match ended for one player."""

    player: User
    outcome: str
    completed: bool = True
    unplayed: str = ""  # see matches.duels.farming


@action()
def end_match(
    game: Game, external_id: str, against: str, finishes: Sequence[Finish], *, built_in: bool = False
) -> tuple[Match, bool]:
    """Store a match and its rewards, and say whether it is new. Another result for a known id is refused."""
    by_player = {finish.player.pk: finish for finish in finishes}
    if len(by_player) < len(finishes):
        raise Invalid(_("A player can be in a match only once."), "players")
    match, new = Match.objects.get_or_create(
        game=game, external_id=external_id, built_in=built_in, defaults={"against": against}
    )
    if not new:
        _require_same_result(match, against, finishes)
        return match, False
    # The wallets' locks keep two matches that end together from both slipping under the daily cap.
    rewards = [
        _reward(match, lock_wallet(game, finish.player), finish) for _id, finish in sorted(by_player.items())
    ]
    Reward.objects.bulk_create(rewards)
    if any(reward.amount for reward in rewards):
        enqueue(pay_rewards, match.pk)
    return match, True


def reward_for(game: Game, against: str, outcome: str) -> int:
    if against == Against.AI:
        return game.win_vs_ai if outcome == Outcome.WIN else game.lose_vs_ai
    return game.win_vs_players if outcome == Outcome.WIN else game.lose_vs_players


def _require_same_result(match: Match, against: str, finishes: Sequence[Finish]) -> None:
    stored = set(match.rewards.values_list("wallet__user_id", "outcome", "completed"))
    reported = {(finish.player.pk, finish.outcome, finish.completed) for finish in finishes}
    if (match.against, stored) != (against, reported):
        raise MatchConflict(_("Match “%s” was already reported with another result.") % match.external_id)


def _reward(match: Match, wallet: Wallet, finish: Finish) -> Reward:
    game = wallet.game
    earns = finish.completed and finish.player.is_active and game.is_visible_to(finish.player)
    if earns and not finish.unplayed:
        match_played.send(Match, wallet=wallet, won=finish.outcome == Outcome.WIN)
    offered = reward_for(game, match.against, finish.outcome) if earns else 0
    amount = earned = 0 if finish.unplayed else offered
    if earned and game.daily_reward_cap is not None:
        amount = min(earned, max(game.daily_reward_cap - _earned_on(match.ended_at, wallet), 0))
    nothing_to_pay = Reward.Status.CAPPED if earned else Reward.Status.UNEARNED
    return Reward(
        match=match,
        wallet=wallet,
        outcome=finish.outcome,
        completed=finish.completed,
        amount=amount,
        withheld=earned - amount,
        status=Reward.Status.PENDING if amount else nothing_to_pay,
        unplayed=finish.unplayed if offered else "",
        created_at=match.ended_at,
    )


def _earned_on(day: datetime, wallet: Wallet) -> int:
    """Add up the player's paid and pending rewards of that day."""
    midnight = span(wallet.game, "day", day)[0]
    return int(wallet.rewards.filter(created_at__gte=midnight).aggregate(sum=Sum("amount", default=0))["sum"])
