"""Keeps each findable player's binder as two sets of bits, so that matching need not read every holding.

A summary only picks candidates. Whatever is shown or proposed is read from the holdings themselves.
"""

from collections.abc import Collection, Iterable
from typing import NamedTuple

from django.db.models import F, OuterRef, Q, QuerySet, Subquery

from collecting.models import Card, Game, Holding, JournalEntry
from collecting.models.visibility import previewing
from guards.caching import kept
from shop.trading.models import Trader

AT_ONCE = 200


class Summary(NamedTuple):
    owned: int
    doubles: int


def bits_of(game: Game, card_ids: Iterable[int]) -> int:
    """Return a number with one bit set for each of these cards."""
    places = _places(game.pk, game.revision)
    return sum(1 << places[pk] for pk in card_ids if pk in places)


@kept
@previewing()
def _places(game_id: int, revision: str) -> dict[int, int]:
    # A card's row is never removed and new ids only rise, so a card keeps its place.
    ids = Card.with_retired.filter(game=game_id).order_by("pk").values_list("pk", flat=True)
    return {pk: place for place, pk in enumerate(ids)}


def _latest_entry() -> Subquery:
    return Subquery(JournalEntry.objects.filter(wallet=OuterRef("wallet")).order_by("-id").values("id")[:1])


def summaries_of(game: Game, traders: QuerySet[Trader]) -> dict[int, Summary]:
    """Return the traders' summaries by wallet id. Of those that are behind, the latest are read afresh."""
    found, behind = {}, []
    rows = traders.values_list("wallet", "owned", "doubles", "entry_id", _latest_entry())
    for wallet, owned, doubles, entry, latest in rows:
        found[wallet] = Summary(int.from_bytes(owned), int.from_bytes(doubles))
        if entry != latest:
            behind.append((latest or 0, wallet))
    return found | _read(game, [wallet for _latest, wallet in sorted(behind)[-AT_ONCE:]])


def _read(game: Game, wallet_ids: Collection[int]) -> dict[int, Summary]:
    owned: dict[int, list[int]] = {pk: [] for pk in wallet_ids}
    doubles: dict[int, list[int]] = {pk: [] for pk in wallet_ids}
    holdings = Holding.objects.filter(wallet__in=wallet_ids, copies__gt=0)
    for wallet, card, copies in holdings.values_list("wallet", "card", "copies"):
        owned[wallet].append(card)
        if copies > 1:
            doubles[wallet].append(card)
    return {pk: Summary(bits_of(game, owned[pk]), bits_of(game, doubles[pk])) for pk in wallet_ids}


def store_summaries(game: Game, wallet_ids: Collection[int]) -> None:
    """Bring these players' stored summaries up to date."""
    # The entry is read first, so a change in between leaves the summary marked as behind.
    rows = list(Trader.objects.filter(wallet__in=wallet_ids).values_list("pk", "wallet", _latest_entry()))
    fresh, traders = _read(Game.with_retired.get(pk=game.pk), wallet_ids), []
    for pk, wallet, latest in rows:
        owned, doubles = (bits.to_bytes(bits.bit_length() // 8 + 1) for bits in fresh[wallet])
        traders.append(Trader(pk=pk, owned=owned, doubles=doubles, entry_id=latest))
    Trader.objects.bulk_update(traders, ["owned", "doubles", "entry_id"])


def refresh_summaries() -> None:
    """Store again every summary that the journal has moved past."""
    traders = Trader.objects.filter(findable=True).alias(latest=_latest_entry())
    behind = traders.filter(Q(entry_id=None, latest__isnull=False) | Q(entry_id__lt=F("latest")))
    for game in Game.objects.filter(trading_rules__enabled=True):
        wallets = list(behind.filter(game=game).values_list("wallet", flat=True))
        for start in range(0, len(wallets), AT_ONCE):
            store_summaries(game, wallets[start : start + AT_ONCE])
