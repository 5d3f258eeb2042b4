"""Deleting cards, a deck, a pack type or a box: what it would touch, and undoing it."""

from copy import copy
from dataclasses import dataclass, field
from typing import Any, Literal

from django.db import transaction
from django.db.models import Count, QuerySet, Sum
from django.utils.translation import gettext as _

from accounts.players import shown_name
from collecting.editing import Edit, checks, editing
from collecting.editing.bulk import chosen_cards, delete_cards
from collecting.editing.currencies import save_currency
from collecting.editing.transactions import game_transaction
from collecting.models import Box, Card, Currency, Deck, Game, Holding, PackType, PlayerDeck, Wallet
from guards.refusals import NotFound

Kind = Literal["card", "deck", "pack", "box"]
MODELS: dict[str, Any] = {"card": Card, "deck": Deck, "pack": PackType, "box": Box}
RESTORABLE = ["card", "pack", "box"]
PLAYERS_NAMED = 20


@dataclass
class TouchedPack:
    slug: str
    name: str
    problem: str  # why it could no longer be bought or opened; empty if only its odds change
    sealed: int


@dataclass
class Effects:
    packs: list[TouchedPack] = field(default_factory=list)
    boxes: list[str] = field(default_factory=list)  # deleted with it
    decks: list[str] = field(default_factory=list)  # the creator's, which lose cards
    players: int = 0  # who hold it, and keep it
    player_names: list[str] = field(default_factory=list)
    held: int = 0
    player_decks: int = 0


def find_part(game: Game, kind: str, key: str, deleted: bool = False) -> Any:
    model = MODELS[kind]
    rows = model.with_retired.filter(retired=True) if deleted else model.objects
    if part := rows.filter(game=game, **{checks.IDENTITY[model]: key}).first():
        return part
    raise NotFound(_("The game has no such %s.") % model._meta.verbose_name)


def deleted_twin(game: Game, row: Any) -> Any:
    """Return the deleted part whose place a new one would take, by having its code or slug."""
    if row.pk or not isinstance(row, Card | PackType | Box | Currency):
        return None
    key = checks.IDENTITY[type(row)]
    return type(row).with_retired.filter(game=game, retired=True, **{key: getattr(row, key)}).first()


def holders(part: Card | PackType | Box | Currency) -> int:
    """Count the players who hold a card, some of a currency, or an unopened pack or box of a type."""
    wallets = Wallet.objects.filter(game=part.game_id)
    if isinstance(part, Currency):
        entries = wallets.filter(ledger__currency=part.code)
        return entries.annotate(held=Sum("ledger__amount")).filter(held__gt=0).count()
    if isinstance(part, Card):
        return wallets.filter(holdings__card=part, holdings__copies__gt=0).count()
    product = "sealed__box" if isinstance(part, Box) else "sealed__pack_type"
    return wallets.filter(sealed__opened_at=None, **{product: part}).distinct().count()


def delete(edit: Edit, kind: str, keys: list[str]) -> None:
    if kind == "card":
        delete_cards(edit, keys)
    else:
        for key in dict.fromkeys(keys):
            edit.delete(find_part(edit.game, kind, key))


def effects_of_deleting(game: Game, kind: str, keys: list[str]) -> Effects:
    """Rehearse the deletion and roll it back, so the warning cannot differ from what then happens."""
    effects = Effects()
    packs = PackType.with_retired.filter(game=game)
    with game_transaction(game):
        with editing(copy(game), None) as edit:
            before = {pack.pk: (pack.recipe_digest, pack.problem) for pack in packs.all()}
            boxes = dict(game.boxes.values_list("pk", "name"))
            _count_holders(effects, game, kind, keys)
            delete(edit, kind, keys)
        sealed = _sealed_by_pack(game)
        effects.packs = [
            TouchedPack(pack.slug, pack.name, pack.problem, sealed.get(pack.pk, 0))
            for pack in packs.all()
            if (pack.recipe_digest, pack.problem) != before[pack.pk]
            and (pack.pk in sealed or not pack.retired)
        ]
        if kind == "pack":
            left = set(game.boxes.values_list("pk", flat=True))
            effects.boxes = [name for pk, name in boxes.items() if pk not in left]
        transaction.set_rollback(True)
    return effects


def _count_holders(effects: Effects, game: Game, kind: str, keys: list[str]) -> None:
    wallets = Wallet.objects.filter(game=game)
    names: QuerySet[Any, str]
    if kind == "deck":
        return
    if kind == "card":
        codes = set(keys)
        held = Holding.objects.filter(wallet__game=game, card__in=chosen_cards(game, codes), copies__gt=0)
        effects.held = held.aggregate(total=Sum("copies"))["total"] or 0
        names = held.values_list(shown_name("wallet__user"), flat=True)
        effects.decks = [deck.name for deck in game.decks.all() if not codes.isdisjoint(deck.cards)]
        built = PlayerDeck.objects.filter(wallet__game=game).values_list("cards", flat=True)
        effects.player_decks = sum(not codes.isdisjoint(cards) for cards in built.iterator())
    else:
        product = "sealed__pack_type__slug__in" if kind == "pack" else "sealed__box__slug__in"
        names = wallets.filter(sealed__opened_at=None, **{product: keys}).values_list(
            shown_name("user"), flat=True
        )
        effects.held = names.count()
    effects.players = names.distinct().count()
    effects.player_names = sorted(names.distinct()[:PLAYERS_NAMED])


def _sealed_by_pack(game: Game) -> dict[int, int]:
    unopened = Wallet.objects.filter(game=game, sealed__isnull=False, sealed__opened_at=None)
    return dict(unopened.values_list("sealed__pack_type").annotate(count=Count("id")))


def restore(edit: Edit, kind: str, key: str) -> Any:
    """Bring a deleted part back as it was. A pack comes back even if broken, so that it can be mended."""
    part = find_part(edit.game, kind, key, deleted=True)
    if isinstance(part, Box) and part.pack.retired:
        restore(edit, "pack", part.pack.slug)
    if isinstance(part, Card) and part.rarity.retired:
        part.rarity = edit.game.rarities.all()[0]
    deleted_currencies = Currency.with_retired.filter(game=edit.game, retired=True)
    if currency := deleted_currencies.filter(code=getattr(part, "currency", "")).first():
        save_currency(edit, currency)
    part.retired = False
    part.save()
    edit.note(_("Restored %s") % checks.title(part))
    return part
