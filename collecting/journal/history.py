"""Reads the journal back in the words that players and programs know."""

from collections.abc import Sequence
from typing import Any

from django.db.models import QuerySet

from collecting.display import game_cards
from collecting.journal.goods import Goods
from collecting.models import Box, Game, JournalEntry, PackType, Wallet


def changes_in(game: Game, entries: Sequence[JournalEntry]) -> list[Goods]:
    """Return what each entry changed, as goods with signed numbers. Empty keys are left out."""
    names: dict[str, dict[int, str]] = {}
    for part, model in (("packs", PackType), ("boxes", Box)):
        ids = {int(pk) for entry in entries for pk in getattr(entry, part)}
        names[part] = dict(model._base_manager.filter(pk__in=ids).values_list("pk", "slug"))
    names["cards"] = _card_codes(game, {int(pk) for entry in entries for pk in entry.cards})
    changes: list[Any] = []
    for entry in entries:
        lines = {part: {names[part][int(pk)]: n for pk, n in getattr(entry, part).items()} for part in names}
        changes.append({part: line for part, line in {"currency": entry.currency, **lines}.items() if line})
    return changes


def _card_codes(game: Game, ids: set[int]) -> dict[int, str]:
    cards = game_cards(game).by_id if ids else {}
    if ids - cards.keys():  # the game was edited after it was read
        cards = game_cards(Game.with_retired.get(pk=game.pk)).by_id
    return {pk: cards[pk].code for pk in ids}


def entries_with_card(wallet: Wallet, card_id: int) -> QuerySet[JournalEntry]:
    """Return the entries that gave or took copies of one card, newest first."""
    return wallet.journal.filter(cards__has_key=str(card_id)).order_by("-id")
