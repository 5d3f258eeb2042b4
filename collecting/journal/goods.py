"""Goods: one shape for whatever is given, sold, won or traded, and the call that hands them over."""

from collections import Counter
from collections.abc import Collection, Mapping
from typing import Annotated, Any, NamedTuple, cast

from django.utils.translation import gettext as _
from pydantic import BeforeValidator, ConfigDict, Field, TypeAdapter, ValidationError, with_config
from typing_extensions import TypedDict  # pydantic cannot read Python 3.11's own

from accounts.models import User
from collecting.deckbuilding import limits as deck_limits
from collecting.journal import checks
from collecting.journal.currencies import require_currencies
from collecting.journal.transfers import Move, new_sealed, transfer
from collecting.models import Box, Card, Deck, Game, JournalEntry, PackType, Sealed, Wallet
from collecting.sets.goods import require_released
from guards import limits
from guards.refusals import Invalid
from guards.transactions import action

MAX_KINDS = 1_000  # of card in one bundle
MAX_DECKS = 20

_as_typed = BeforeValidator(str)  # so that true is not 1
Code = Annotated[str, Field(max_length=100, pattern=r"^[^\x00]+$")]
Amount = Annotated[int, Field(ge=0, le=limits.MAX_AMOUNT), _as_typed]
Quantity = Annotated[int, Field(ge=0, le=limits.MAX_QUANTITY), _as_typed]


@with_config(ConfigDict(extra="forbid", coerce_numbers_to_str=True))
class Goods(TypedDict, total=False):
    """Currency and cards by code, packs and boxes by slug, and the creator's decks by code."""

    currency: Annotated[dict[Code, Amount], Field(max_length=MAX_KINDS)]
    cards: Annotated[dict[Code, Quantity], Field(max_length=MAX_KINDS)]
    packs: Annotated[dict[Code, Quantity], Field(max_length=MAX_KINDS)]
    boxes: Annotated[dict[Code, Quantity], Field(max_length=MAX_KINDS)]
    decks: Annotated[list[Code], Field(max_length=MAX_DECKS)]


_SHAPE = TypeAdapter(Goods)


class Parts(NamedTuple):
    """The rows that some goods name, each with its quantity."""

    cards: dict[Card, int]
    products: dict[PackType | Box, int]
    decks: list[Deck]


class Given(NamedTuple):
    entry: JournalEntry | None  # None if nothing changed
    sealed: list[Sealed]


def check_goods(game: Game, goods: object, field: str = "goods", *, allow_empty: bool = False) -> Goods:
    """Return the goods without their noughts, or refuse a wrong shape or anything that the game lacks."""
    try:
        read: dict[str, Any] = dict(_SHAPE.validate_python(goods))
    except ValidationError as error:
        fault = error.errors()[0]
        place = ".".join([field, *map(str, fault["loc"])])[:200]
        raise Invalid(f"{place}: {fault['msg']}.", field) from error
    counted = {
        name: part if name == "decks" else {key: n for key, n in part.items() if n}
        for name, part in read.items()
    }
    tidy: Any = {name: part for name, part in counted.items() if part}
    if not (tidy or allow_empty):
        raise Invalid(_("Choose some currency, cards, packs, boxes or decks."), field)
    require_currencies(game, tidy.get("currency", ()), field)
    if sum(parts_of(game, tidy, field).products.values()) > limits.MAX_QUANTITY:
        raise Invalid(_("Goods hold %d packs and boxes at most.") % limits.MAX_QUANTITY, field)
    return cast(Goods, tidy)


def parts_of(game: Game, goods: Goods, field: str = "goods", *, with_retired: bool = False) -> Parts:
    """Find what the goods name, and refuse a name that the game lacks.

    `with_retired` is for goods that were checked earlier. It leaves out a deck that cannot be given now.
    """

    def find(model: Any, key: str, names: Collection[str], missing: str) -> dict[str, Any]:
        if not names:
            return {}
        rows = model.with_retired.filter(game=game, **({} if with_retired else {"retired": False}))
        rows = rows.select_related("pack") if model is Box else rows
        found = {getattr(row, key): row for row in rows.filter(**{f"{key}__in": list(names)}).order_by()}
        if unknown := [name for name in names if name not in found]:
            raise Invalid(missing % unknown[0], field)
        return found

    copies, packs, boxes = goods.get("cards", {}), goods.get("packs", {}), goods.get("boxes", {})
    cards = find(Card, "code", copies, _("This game has no card “%s”."))
    pack_types = find(PackType, "slug", packs, _("This game has no pack “%s”."))
    box_types = find(Box, "slug", boxes, _("This game has no box “%s”."))
    listed = Deck.objects.filter(game=game, code__in=goods["decks"]) if goods.get("decks") else []
    decks = {deck.code: deck for deck in listed}
    too_large = [deck for deck in decks.values() if sum(deck.cards.values()) > deck_limits.MAX_CARDS]
    if not with_retired:
        if unknown := [code for code in goods.get("decks", []) if code not in decks]:
            raise Invalid(_("This game has no deck “%s”.") % unknown[0], field)
        if too_large:
            facts = {"name": too_large[0].name, "most": deck_limits.MAX_CARDS}
            raise Invalid(_("“%(name)s” has over %(most)d cards, too many to give.") % facts, field)
    return Parts(
        {cards[code]: n for code, n in copies.items()},
        {pack_types[slug]: n for slug, n in packs.items()}
        | {box_types[slug]: n for slug, n in boxes.items()},
        [decks[code] for code in goods.get("decks", []) if code in decks and decks[code] not in too_large],
    )


@action()
def give(
    wallet: Wallet,
    goods: Goods,
    kind: str,
    source_id: int,
    *,
    note: str = "",
    by: User | None = None,
    price: Mapping[str, int] | None = None,
    refund_extra: bool = False,
    check_room: bool = True,
    **origin: Any,
) -> Given:
    """Give checked goods to a locked wallet, for `price` by currency code if there is one.

    Copies past a card's maximum are refused, or with `refund_extra` refunded as in a pack. A deck's always
    are refunded. Cards and packs that were deleted since the goods were checked are still given.
    """
    game, currency = wallet.game, Counter(goods.get("currency", {}))
    require_released(game, goods)
    for code, cost in (price or {}).items():
        checks.require_funds(wallet, cost, code)
        currency[code] -= cost
    parts = parts_of(game, goods, with_retired=True)
    named = {card.pk: copies for card, copies in parts.cards.items()}
    if not refund_extra:
        checks.require_copies(wallet, named)
    cards = Counter(named)
    lists = [(deck.name, _playable_cards(game, deck)) for deck in parts.decks]
    for _name, listed in lists:
        cards.update({card.pk: copies for card, copies in listed.items()})
    for pk, held in checks.copies_by_card(wallet, cards).items() if cards else ():
        fitting = held.fitting(cards[pk])
        currency[game.craft_currency] += (cards[pk] - fitting) * held.refund
        cards[pk] = fitting
    sealed = [each for product, n in parts.products.items() for each in new_sealed(product, n, **origin)]
    move = Move(wallet, kind, source_id, note, currency, cards, sealed)
    entries = transfer(move, by=by, check_maximum=False, check_room=check_room)
    for name, listed in lists:
        _add_ready_deck(wallet, name, {card.code: copies for card, copies in listed.items()})
    return Given(entries[0] if entries else None, sealed)


def _playable_cards(game: Game, deck: Deck) -> dict[Card, int]:
    cards = game.cards.filter(code__in=deck.cards, kind=Card.Kind.CARD)
    return {card: deck.cards[card.code] for card in cards}


def _add_ready_deck(wallet: Wallet, name: str, cards: dict[str, int]) -> None:
    saved = list(wallet.decks.values_list("cards", flat=True))
    if cards and cards not in saved and len(saved) < deck_limits.MAX_DECKS:
        wallet.decks.create(name=name[: deck_limits.MAX_NAME], cards=cards)
