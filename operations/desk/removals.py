"""Takes goods from a player: to reverse a grant or a reward, or from a cheater. Nothing goes below zero."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any, cast

from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from accounts.models import User
from collecting.journal.checks import NotOwned, copies_by_card
from collecting.journal.currencies import balance_of
from collecting.journal.goods import Goods, check_goods, parts_of
from collecting.journal.transfers import Move, transfer
from collecting.ledger import lock_wallet
from collecting.members.changes import goods_in_words, log_support
from collecting.models import MAIN, Box, Game, PackType, Sealed, Wallet
from guards.refusals import InsufficientFunds, Invalid, Refusal
from guards.transactions import action
from matches.models import Reward
from matches.rewards import pay_reward
from operations.desk.models import REMOVAL, REVERSAL, Removal
from shop.models import GRANT, Grant

Gift = Grant | Reward


class AlreadyReversed(Refusal):
    code = "already_reversed"


@dataclass
class Claim:
    """What a wallet has of the goods that are asked of it, and what it lacks."""

    currency: dict[str, int]
    cards: dict[int, int]
    sealed: list[Sealed]
    left: Goods  # the three above, by name
    missing: Goods


@action()
def reverse(game: Game, gift: Gift, by: User, *, reason: str = "", partial: bool = False) -> Removal:
    """Take a grant or a reward back, once. If some of it is gone, refuse, or with `partial` take the rest."""
    wallet = lock_wallet(game, gift.wallet.user, entering=False)
    if Removal.objects.filter(**_link_to(gift)).exists():
        raise AlreadyReversed(_("That has been reversed already."))
    if isinstance(gift, Reward):
        if not gift.amount:
            raise NotOwned(_("That match paid nothing."), left={}, missing={})
        pay_reward(gift)  # if it is pending, so that the worker cannot pay it afterwards
        gift.refresh_from_db(fields=["status"])
        wallet.refresh_from_db(fields=["balance"])
    removal = take_back(wallet, gift, by, reason, partial)
    summary = _("Reversed a grant to %(player)s, taking %(goods)s")
    if isinstance(gift, Reward):
        summary = _("Reversed a reward of %(player)s, taking %(goods)s")
    _log(removal, summary)
    return removal


def take_back(wallet: Wallet, gift: Gift, by: User, reason: str, partial: bool) -> Removal:
    """Write the reversal of a gift that has none, to a locked wallet."""
    removal = Removal(wallet=wallet, by=by, reason=reason, **_link_to(gift))
    return _take(removal, REVERSAL, claim_on_gift(wallet, gift), partial)


@action()
def take_goods(
    game: Game, player: User, goods: Goods, by: User, *, reason: str, partial: bool = False
) -> Removal:
    """Take goods, wherever they came from. If some are lacking, refuse, or with `partial` take the rest."""
    wallet = lock_wallet(game, player, entering=False)
    claim = _claim_on_goods(wallet, check_goods(game, goods))
    removal = _take(Removal(wallet=wallet, by=by, reason=reason), REMOVAL, claim, partial)
    _log(removal, _("Took %(goods)s from %(player)s"))
    return removal


def claim_on_gift(wallet: Wallet, gift: Gift) -> Claim:
    """Find what is left of a gift, going by what it really paid: a deck's cards, and refunds for extras.

    Currency and copies are all alike, so any will do. Packs are not: only the gift's own are taken.
    """
    if isinstance(gift, Reward):
        if gift.status == Reward.Status.PENDING:
            return Claim({MAIN: gift.amount}, {}, [], {"currency": {MAIN: gift.amount}}, {})
        return _claim(wallet, {MAIN: gift.amount}, {}, [], Counter())
    if (entry := wallet.journal.filter(kind=GRANT, source_id=gift.pk).first()) is None:
        return Claim({}, {}, [], {}, {})
    cards = {int(pk): copies for pk, copies in entry.cards.items()}
    if not (entry.packs or entry.boxes):
        return _claim(wallet, entry.currency, cards, [], Counter())
    sealed = list(_unopened(wallet).filter(Q(grant=gift) | Q(from_box__grant=gift)))
    due: Counter[tuple[str, str]] = Counter()
    for part, rows in (("packs", PackType), ("boxes", Box)):
        counts = getattr(entry, part)
        for pk, slug in rows.with_retired.filter(pk__in=counts).values_list("pk", "slug"):
            due[part, slug] += counts[str(pk)]
    # A box that was opened is owed as its packs, while any of them is still sealed.
    opened = Sealed.objects.filter(pk__in={each.from_box_id for each in sealed} - {None})
    for box in opened.select_related("box", "pack_type"):
        due[_product(box)] -= 1
        due["packs", box.pack_type.slug] += box.packs_inside
    return _claim(wallet, entry.currency, cards, sealed, due)


def _claim_on_goods(wallet: Wallet, goods: Goods) -> Claim:
    if "decks" in goods:
        raise Invalid(_("A deck cannot be taken. Name its cards."), "goods")
    parts = parts_of(wallet.game, goods)
    sealed: list[Sealed] = []
    due: Counter[tuple[str, str]] = Counter()
    for product, quantity in parts.products.items():
        is_box = isinstance(product, Box)
        of_product = Q(box=product) if is_box else Q(box=None, pack_type=product)
        sealed += _unopened(wallet).filter(of_product).order_by("-id")[:quantity]
        due["boxes" if is_box else "packs", product.slug] = quantity
    cards = {card.pk: copies for card, copies in parts.cards.items()}
    return _claim(wallet, goods.get("currency", {}), cards, sealed, due)


def _claim(
    wallet: Wallet,
    currency: Mapping[str, int],
    cards: Mapping[int, int],
    sealed: list[Sealed],
    sealed_due: Counter[tuple[str, str]],
) -> Claim:
    held = copies_by_card(wallet, cards) if cards else {}
    funds = {code: min(amount, balance_of(wallet, code)) for code, amount in currency.items()}
    copies = {pk: min(number, held[pk].owned) for pk, number in cards.items()}

    def named(amounts: Mapping[str, int], numbers: Mapping[int, int]) -> Counter[tuple[str, str]]:
        lines = {("currency", code): amount for code, amount in amounts.items()}
        return Counter(lines | {("cards", held[pk].code): number for pk, number in numbers.items()})

    left = named(funds, copies) + Counter(map(_product, sealed))
    missing = named(currency, cards) + sealed_due - left
    return Claim(funds, copies, sealed, _as_goods(left.items()), _as_goods(missing.items()))


def _take(removal: Removal, kind: str, claim: Claim, partial: bool) -> Removal:
    wallet = removal.wallet
    if claim.missing and not partial:
        refusal = InsufficientFunds if list(claim.missing) == ["currency"] else NotOwned
        facts = {
            "player": wallet.user.shown_name,
            "missing": goods_in_words(wallet.game, claim.missing),
            "left": goods_in_words(wallet.game, claim.left) or _("nothing"),
        }
        detail = _("%(player)s is short of %(missing)s. Left to take: %(left)s.") % facts
        raise refusal(detail, left=claim.left, missing=claim.missing)
    removal.taken, removal.missing = claim.left, claim.missing
    removal.save()
    currency = {code: -amount for code, amount in claim.currency.items()}
    cards = {pk: -copies for pk, copies in claim.cards.items()}
    move = Move(wallet, kind, removal.pk, removal.reason, currency, cards, sealed_out=claim.sealed)
    transfer(move, by=removal.by)
    return removal


def _log(removal: Removal, summary: str) -> None:
    game, player = removal.wallet.game, removal.wallet.user
    facts = {"player": player.shown_name, "goods": goods_in_words(game, removal.taken) or _("nothing")}
    log_support(game, removal.by, summary % facts, player, removal.reason)


def _link_to(gift: Gift) -> dict[str, Gift]:
    return {"grant" if isinstance(gift, Grant) else "reward": gift}


def _unopened(wallet: Wallet) -> QuerySet[Sealed]:
    return wallet.sealed.filter(opened_at=None).prefetch_related("box", "pack_type")


def _product(sealed: Sealed) -> tuple[str, str]:
    return "boxes" if sealed.box_id else "packs", sealed.product.slug


def _as_goods(lines: Iterable[tuple[tuple[str, str], int]]) -> Goods:
    goods: dict[str, Any] = {}
    for (part, name), number in lines:
        goods.setdefault(part, {})[name] = number
    return cast(Goods, goods)
