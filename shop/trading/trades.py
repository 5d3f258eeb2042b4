"""Makes, accepts and ends trades. What is offered leaves its maker's wallet until the trade ends."""

import logging
from collections.abc import Iterable
from datetime import timedelta
from typing import TypeVar

from django.db.models import Q, QuerySet
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from collecting import ledger
from collecting.events.emitting import emit
from collecting.inbox.posting import notify
from collecting.journal.checks import NotOwned
from collecting.journal.goods import Goods, check_goods, parts_of
from collecting.journal.transfers import Move, transfer
from collecting.models import Box, Game, Sealed, Wallet
from collecting.suspensions import is_suspended
from guards.refusals import Forbidden, Invalid, Refusal, Unauthenticated
from guards.transactions import action
from shop.trading import policy
from shop.trading.listing import blocked_with, still_open
from shop.trading.models import FEE, OFFERED, RETURNED, TRADED, Trade, TradeCard, Trader

log = logging.getLogger(__name__)
Key = TypeVar("Key")
Status = Trade.Status
MAX_OPEN = 50  # offers of one player
MAX_CARDS = 60  # different ones on each side
GRACE = timedelta(minutes=10)  # for which offers outlive trading, in case it was turned off by mistake


class TradeClosed(Refusal):
    code = "trade_closed"


class OffersRefused(Refusal):
    code = "offers_refused"


class TooManyOffers(Refusal):
    code = "too_many_offers"


def check_terms(game: Game, give: object, take: object) -> tuple[Goods, Goods]:
    """Return both sides as tidy goods, or refuse terms that the game does not allow. A side may be empty."""
    given = check_goods(game, give, "give", allow_empty=True)
    taken = check_goods(game, take, "take", allow_empty=True)
    for field, goods in (("give", given), ("take", taken)):
        if len(goods.get("cards", ())) > MAX_CARDS:
            raise Invalid(_("Each side of a trade holds %d different cards at most.") % MAX_CARDS, field)
        policy.require_tradeable(game, goods)
    for part in ("currency", "cards", "packs", "boxes"):
        if both := set(given.get(part, ())) & set(taken.get(part, ())):  # type: ignore[call-overload]
            raise Invalid(_("“%s” is on both sides of the trade.") % min(both), "take")
    return given, taken


@action()
def offer(
    wallet: Wallet, to: User | None, give: object, take: object, counter_to: Trade | None = None
) -> Trade:
    """Offer goods to a player, or with None on the board. A counter-offer declines an offer to the player."""
    game = wallet.game
    rules = policy.require_trading(game)
    given, taken = check_terms(game, give, take)
    if not given:
        raise Invalid(_("Choose something to give."), "give")
    if counter_to and (to is None or to.pk != counter_to.maker.user_id):
        raise Invalid(_("A counter-offer goes to the player who made the offer."), "to")
    if to and to.pk == wallet.user_id:
        raise Invalid(_("You cannot trade with yourself."), "to")
    if to and not game.is_visible_to(to):
        raise OffersRefused(_("%s is not taking offers.") % to.shown_name)
    locked = _lock(game, [wallet.user, to] if to else [wallet.user])
    maker, recipient = locked[wallet.user_id], locked[to.pk] if to else None
    _require_may_trade(maker)
    if recipient:
        _require_takes_offers(recipient, maker)
    if still_open(maker.trades_made.all()).count() >= MAX_OPEN:
        raise TooManyOffers(_("You have %d open offers, which is the most. Cancel one first.") % MAX_OPEN)
    trade = Trade.objects.create(
        game=game,
        maker=maker,
        to=recipient,
        give=given,
        take=taken,
        fee_percent=rules.fee_percent,
        counter_to=counter_to,
        expires_at=timezone.now() + timedelta(rules.offer_days),
    )
    cards, sealed = _card_ids(game, given), _pick_sealed(maker, given)
    currency = _negated(given.get("currency", {}))
    transfer(Move(maker, OFFERED, trade.pk, "", currency, _negated(cards), sealed_out=sealed), by=maker.user)
    trade.held.add(*sealed)
    TradeCard.objects.bulk_create(
        TradeCard(trade=trade, card_id=pk, given=is_given, copies=copies)
        for is_given, side in ((True, cards), (False, _card_ids(game, taken)))
        for pk, copies in side.items()
    )
    if recipient:
        if counter_to and counter_to.to_id == maker.pk and _stored_status(counter_to) == Status.OPEN:
            _give_back(counter_to, recipient, Status.DECLINED)
        title = _("%s offers you a trade") if taken else _("%s has a gift for you")
        _tell(recipient, _("%s made a counter-offer") if counter_to else title, maker, trade)
    return trade


@action()
def accept(wallet: Wallet, trade: Trade) -> Trade:
    """Swap both sides of an open trade that `find_trade` gave this player, all or nothing."""
    game = wallet.game
    policy.require_trading(game)
    if wallet.pk == trade.maker_id:
        raise Forbidden(_("You cannot accept your own offer."))
    locked = _lock(game, [wallet.user, trade.maker.user])
    taker, maker = locked[wallet.user_id], locked[trade.maker.user_id]
    trade.refresh_from_db(fields=["status", "expires_at", "give", "take"])
    if not trade.is_open:
        raise _closed(trade)
    if is_suspended(game, maker.user) or not game.is_visible_to(maker.user):
        raise OffersRefused(_("%s cannot trade at the moment.") % maker.user.shown_name)
    _require_may_trade(taker)
    for player, goods in ((taker, trade.take), (maker, trade.give)):
        policy.require_tradeable(game, goods)
        policy.require_under_daily_limit(player)
    transfer(*_swap(trade, maker, taker), by=taker.user)
    trade.status, trade.taker, trade.ended_at = Status.ACCEPTED, taker, timezone.now()
    trade.save(update_fields=["status", "taker", "ended_at"])
    if not trade.take:  # the giver's wallet does not change, so the journal has no event for them
        emit(game, "trade.completed", {"trade": trade.pk, "give": trade.give, "take": {}}, maker)
    _tell(maker, _("%s accepted your trade") if trade.take else _("%s accepted your gift"), taker, trade)
    return trade


@action()
def cancel(wallet: Wallet, trade: Trade) -> Trade:
    """Withdraw the player's own offer, or decline one that was made to them."""
    if wallet.pk not in (trade.maker_id, trade.to_id):
        raise Forbidden(_("Only the player who made an offer can cancel it."))
    maker = ledger.lock_wallet(wallet.game, trade.maker.user, entering=False)
    if _stored_status(trade) != Status.OPEN:
        raise _closed(trade)
    if wallet.pk == maker.pk:
        _give_back(trade, maker, Status.CANCELLED)
    else:
        _give_back(trade, maker, Status.DECLINED)
        _tell(maker, _("%s declined your offer"), wallet, trade)
    return trade


@action()
def end_all(trades: QuerySet[Trade], status: Status, also_lock: Iterable[int] = ()) -> None:
    """End those of the trades that are open, and give back what they hold."""
    trades = trades.filter(status=Status.OPEN)
    wallets = Wallet.objects.filter(pk__in=[*trades.values_list("maker", flat=True), *also_lock])
    list(wallets.select_for_update(no_key=True).order_by("user_id", "pk").values_list("pk"))
    for trade in trades.select_related("game", "maker__user").order_by("pk"):
        maker = ledger.lock_wallet(trade.game, trade.maker.user, entering=False)
        if _stored_status(trade) == Status.OPEN:
            _give_back(trade, maker, status)
            if status != Status.CANCELLED:
                title = _("Your offer has ended, and what it held is back")
                notify(maker, title, link=trade.get_absolute_url(), kind=TRADED)


def expire_trades() -> None:
    """End the offers that are past their time, and those of games that have turned trading off."""
    now = timezone.now()
    turned_off = Q(game__trading_rules__enabled=False, game__trading_rules__changed_at__lt=now - GRACE)
    due = Trade.objects.filter(Q(expires_at__lte=now) | turned_off, status=Status.OPEN)
    for pk in list(due.values_list("pk", flat=True)):
        try:
            end_all(Trade.objects.filter(pk=pk), Status.EXPIRED)
        except Refusal as refusal:  # a wallet at the largest balance must not hold up the others
            log.warning("Trade %d cannot be given back yet: %s", pk, refusal)


def _lock(game: Game, users: Iterable[User]) -> dict[int, Wallet]:
    """Lock the players' wallets in order of user id, and return them by that id."""
    in_order = sorted(users, key=lambda user: user.pk)
    return {user.pk: ledger.lock_wallet(game, user, entering=False) for user in in_order}


def _require_may_trade(wallet: Wallet) -> None:
    # Deleting an account holds its wallets, so a request that began before the deletion sees it here.
    if not User.objects.filter(pk=wallet.user_id, is_active=True).exists():
        raise Unauthenticated(_("This account has been deleted."))
    policy.require_settled_in(wallet)


def _require_takes_offers(recipient: Wallet, maker: Wallet) -> None:
    """Refuse an unwanted offer, in words that do not tell a block from any other reason."""
    if (
        Trader.objects.filter(wallet=recipient, takes_offers=False).exists()
        or maker.pk in blocked_with(recipient)
        or is_suspended(recipient.game, recipient.user)
    ):
        raise OffersRefused(_("%s is not taking offers.") % recipient.user.shown_name)


def _stored_status(trade: Trade) -> str:
    trade.refresh_from_db(fields=["status"])
    return trade.status


def _closed(trade: Trade) -> TradeClosed:
    return TradeClosed(
        _("This trade is over: %s.") % trade.state.label.lower(), trade_status=trade.state.value
    )


def _card_ids(game: Game, goods: Goods) -> dict[int, int]:
    cards = parts_of(game, {"cards": goods.get("cards", {})}, with_retired=True).cards
    return {card.pk: copies for card, copies in cards.items()}


def _negated(amounts: dict[Key, int]) -> dict[Key, int]:
    return {key: -amount for key, amount in amounts.items()}


def _pick_sealed(wallet: Wallet, goods: Goods) -> list[Sealed]:
    """Pick the player's newest packs and boxes of the kinds that the goods name."""
    picked: list[Sealed] = []
    for product, quantity in parts_of(wallet.game, goods, with_retired=True).products.items():
        same = Q(box=product) if isinstance(product, Box) else Q(pack_type=product, box=None)
        found = list(wallet.sealed.filter(same, opened_at=None).order_by("-id")[:quantity])
        if len(found) < quantity:
            detail = _("That needs %(needed)d of “%(name)s”, and %(player)s holds %(owned)d.")
            facts = {"needed": quantity, "name": product.name, "player": wallet.user.shown_name}
            raise NotOwned(detail % {**facts, "owned": len(found)}, owned=len(found))
        picked += found
    return picked


def _swap(trade: Trade, maker: Wallet, taker: Wallet) -> list[Move]:
    game, paid = maker.game, trade.take.get("currency", {})
    asked, sealed = _card_ids(game, trade.take), _pick_sealed(taker, trade.take)
    currency = trade.give.get("currency", {}) | _negated(paid)
    cards = _card_ids(game, trade.give) | _negated(asked)
    return [
        Move(taker, TRADED, trade.pk, "", currency, cards, list(trade.held.all()), sealed),
        Move(maker, TRADED, trade.pk, "", paid, asked, sealed),
        Move(taker, FEE, trade.pk, currency=_negated(policy.fee_on(trade.give, trade.fee_percent))),
        Move(maker, FEE, trade.pk, currency=_negated(policy.fee_on(trade.take, trade.fee_percent))),
    ]


def _give_back(trade: Trade, maker: Wallet, status: Status) -> None:
    """Return what an open trade holds to its locked maker, whatever they have gathered since."""
    cards = dict(trade.cards.filter(given=True).values_list("card", "copies"))
    currency, sealed = trade.give.get("currency", {}), list(trade.held.all())
    move = Move(maker, RETURNED, trade.pk, str(status.label), currency, cards, sealed)
    transfer(move, check_maximum=False, check_room=False)
    trade.status, trade.ended_at = status, timezone.now()
    trade.save(update_fields=["status", "ended_at"])


def _tell(wallet: Wallet, title: str, other: Wallet, trade: Trade) -> None:
    arrived = trade.status == Status.ACCEPTED and trade.take.get("cards")
    link = reverse("trading:arrived" if arrived else "trading:trade", args=[wallet.game.slug, trade.pk])
    notify(wallet, title % other.user.shown_name, link=link, kind=TRADED, sender=other)
