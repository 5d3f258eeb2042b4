"""Writes down which of a game's parts are unreleased, for their managers to leave out."""

from collections.abc import Callable, Collection
from typing import Any

from django.db.models import QuerySet

from collecting.events.emitting import emit
from collecting.models import Box, Card, CardSet, Deck, Game, Holding, PackType, PlayerDeck, Sealed, Wish
from collecting.models.visibility import Visibility
from collecting.sets.models import SET_RELEASED
from collecting.sets.pools import Pools
from guards.features import feature_modules

BATCH = 10_000  # ids in one statement
# Given some parts' keys by id, returns the ids of those that players have had.
Known = Callable[[dict[int, Any]], Collection[int]]


def mark_parts(pools: Pools, waiting_packs: Collection[int]) -> None:
    """Renew the visibility of each card, deck, pack type and box, and what the game knows of its sets."""
    game = pools.game
    if not (pools.sets or Game.with_retired.filter(pk=game.pk, has_unreleased=True).exists()):
        return
    sealed = Sealed.objects.filter(pack_type__game=game)  # also those in a trade, or taken back
    _mark(Card, game, "code", pools.cards, lambda cards: _known_cards(game, cards))
    _mark(Deck, game, "code", pools.decks, lambda decks: ())
    _mark(PackType, game, "pk", waiting_packs, lambda packs: _among(sealed, "pack_type", packs))
    _mark(Box, game, "pack", waiting_packs, lambda boxes: _among(sealed, "box", boxes))
    moments = [each.releases_at for each in pools.held_back if each.releases_at and not each.draft]
    game.has_unreleased, game.next_release_at = bool(pools.held_back), min(moments, default=None)
    Game.with_retired.filter(pk=game.pk).update(
        has_unreleased=game.has_unreleased, next_release_at=game.next_release_at
    )
    for each in pools.sets:
        if (is_out := each.is_out_at(pools.at)) != each.is_out:
            CardSet.objects.filter(pk=each.pk).update(is_out=is_out)
            if is_out:
                emit(game, SET_RELEASED, {"set": each.name, "released_at": pools.at.isoformat()})


def _mark(model: Any, game: Game, key: str, unreleased: Collection[Any], known: Known) -> None:
    rows = model._base_manager.filter(game=game)
    leaving, arriving = {}, []
    for pk, name, visibility in rows.values_list("pk", key, "visibility"):
        if name in unreleased and visibility == Visibility.RELEASED:
            leaving[pk] = name
        elif name not in unreleased and visibility != Visibility.RELEASED:
            arriving.append(pk)
    withdrawn = set(known(leaving)) if leaving else set()
    for visibility, ids in (
        (Visibility.RELEASED, arriving),
        (Visibility.WITHDRAWN, list(withdrawn)),
        (Visibility.HIDDEN, list(leaving.keys() - withdrawn)),
    ):
        for start in range(0, len(ids), BATCH):
            rows.filter(pk__in=ids[start : start + BATCH]).update(visibility=visibility)


def _among(rows: QuerySet[Any], column: str, ids: Collection[int]) -> set[int]:
    return set(rows.order_by().values_list(column, flat=True).distinct()).intersection(ids)


def _known_cards(game: Game, codes: dict[int, str]) -> set[int]:
    """Return the ids of those cards that a player has held, wished for or put in a deck.

    A feature that shows cards in another way adds theirs by `known_codes(game)` in a `known_cards.py`.
    """
    decks = PlayerDeck.objects.filter(wallet__game=game).values_list("cards", flat=True)
    listed = {code for cards in decks.iterator() for code in cards}
    listed = listed.union(*(module.known_codes(game) for module in feature_modules("known_cards")))
    return (
        _among(Holding.objects.filter(wallet__game=game), "card", codes)
        | _among(Wish.objects.filter(wallet__game=game), "card", codes)
        | {pk for pk, code in codes.items() if code in listed}
    )
