"""Finds who has what a player needs, among players who opt in, and proposes a fair trade with each."""

import heapq
from collections import defaultdict
from typing import NamedTuple

from django.db.models import Count

from collecting.display import CardFace, game_cards
from collecting.journal.goods import Goods
from collecting.models import Wallet, Wish
from collecting.suspensions import in_force
from guards import sql
from shop.trading.listing import blocked_with
from shop.trading.models import Trader
from shop.trading.needs import MISSING, WISHED, Needs, needs_by_wallet, needs_of
from shop.trading.policy import rules_of, untradeable_ids
from shop.trading.preferences import preferences_of
from shop.trading.summaries import bits_of, summaries_of

MAX_MATCHES = 30
MAX_PAIRS = 4  # of cards in a proposal


class TradeMatch(NamedTuple):
    wallet: Wallet
    they_have: list[CardFace]  # their spares that the player wants, the most wanted first
    they_want: list[CardFace]  # likewise, the other way
    pairs: list[tuple[CardFace, CardFace]]  # the proposal: (given, taken)
    score: tuple[int, ...]

    @property
    def give(self) -> Goods:
        return {"cards": {given.code: 1 for given, _taken in self.pairs}} if self.pairs else {}

    @property
    def take(self) -> Goods:
        return {
            "cards": {face.code: 1 for face in [taken for _given, taken in self.pairs] or self.they_have[:1]}
        }


def matches_for(wallet: Wallet) -> list[TradeMatch]:
    """List the best players to trade with. A player who cannot be found finds nobody."""
    game = wallet.game
    if not (rules_of(game).enabled and preferences_of(wallet).findable):
        return []
    barred, mine = untradeable_ids(game), needs_of(wallet)
    faces = [face for face in game_cards(game).cards if face.id not in barred]
    wanted = [face for face in faces if mine.want(face)]
    spare = [face for face in faces if mine.can_spare(face.id)]
    ids = _candidates(wallet, mine, wanted, spare)
    needs = needs_by_wallet(game, ids)
    others = Wallet.objects.filter(pk__in=ids, user__is_active=True).select_related("user").order_by("pk")
    found = [_match(other, mine, needs[other.pk], wanted, spare) for other in others]
    found = [match for match in found if match.they_have and game.is_visible_to(match.wallet.user)]
    return heapq.nlargest(MAX_MATCHES, found, key=lambda match: match.score)


def _candidates(wallet: Wallet, mine: Needs, wanted: list[CardFace], spare: list[CardFace]) -> list[int]:
    """Rank every findable player by their summary, and return the ids of the best wallets."""
    game = wallet.game
    traders = Trader.objects.filter(game=game, findable=True, takes_offers=True)
    traders = traders.exclude(wallet__in=[wallet.pk, *blocked_with(wallet)])
    traders = traders.exclude(wallet__in=in_force().filter(wallet__game=game).values("wallet"))
    spare_ids = [face.id for face in spare]
    wishes = Wish.objects.filter(wallet__trader__game=game, card__in=spare_ids[: sql.MOST_VALUES])
    wishing = dict(wishes.values_list("wallet").annotate(Count("pk")))
    wanted_bits = bits_of(game, (face.id for face in wanted))
    spare_bits = bits_of(game, (face.id for face in spare if not face.variant_of))
    wished_bits, extra, ranked = wanted_bits & bits_of(game, mine.wished), WISHED - MISSING, []
    for pk, (owned, doubles) in summaries_of(game, traders).items():
        if gets := (doubles & wanted_bits).bit_count():
            wishes_met, wishes_filled = (doubles & wished_bits).bit_count(), wishing.get(pk, 0)
            gives = max((spare_bits & ~owned).bit_count(), wishes_filled)
            pairs = min(gets, gives, MAX_PAIRS)
            worth = 2 * pairs * MISSING + extra * (min(wishes_met, pairs) + min(wishes_filled, pairs))
            ranked.append((worth, wishes_met, gets + gives, pk))
    return [pk for *_score, pk in heapq.nlargest(2 * MAX_MATCHES, ranked)]


def _match(
    other: Wallet, mine: Needs, theirs: Needs, wanted: list[CardFace], spare: list[CardFace]
) -> TradeMatch:
    they_have = _most_wanted_first([face for face in wanted if theirs.can_spare(face.id)], mine)
    they_want = _most_wanted_first([face for face in spare if theirs.want(face)], theirs)
    pairs = _pair_up(they_want, they_have)
    worth = sum(theirs.want(given) + mine.want(taken) for given, taken in pairs)
    wishes_met = sum(mine.want(face) == WISHED for face in they_have)
    return TradeMatch(
        other, they_have, they_want, pairs, (worth, wishes_met, len(they_have) + len(they_want))
    )


def _most_wanted_first(faces: list[CardFace], needs: Needs) -> list[CardFace]:
    return sorted(faces, key=lambda face: (-needs.want(face), -face.rarity.rank))


def _pair_up(giving: list[CardFace], taking: list[CardFace]) -> list[tuple[CardFace, CardFace]]:
    """Pair cards of the same rarity and variant. Failing that, propose one for the nearest in rarity."""
    alike: dict[tuple[int, str], list[CardFace]] = defaultdict(list)
    for face in reversed(giving):
        alike[face.rarity.rank, face.variant].append(face)
    pairs = [(same.pop(), face) for face in taking if (same := alike[face.rarity.rank, face.variant])]
    if giving and taking and not pairs:
        return [(min(giving, key=lambda face: abs(face.rarity.rank - taking[0].rarity.rank)), taking[0])]
    return pairs[:MAX_PAIRS]
