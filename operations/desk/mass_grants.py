"""Gives goods to many players, and takes them back, a few players at a time.

Each batch is one transaction that also notes how far it came, so a killed worker repeats and skips nobody.
"""

from bisect import bisect_right
from collections.abc import Sequence

from django.db import transaction
from django.db.models import Count, Max, Value
from django.db.models.functions import Upper
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts.models import User
from collecting.journal.goods import Goods, Parts, check_goods, give, parts_of
from collecting.journal.transfers import Move, new_sealed, transfer
from collecting.members.changes import goods_in_words, log_support
from collecting.models import MAIN, Game, Wallet
from guards.refusals import Invalid, Refusal
from guards.transactions import action
from operations.desk.models import MassGrant, Share
from operations.desk.players import players_of
from operations.desk.removals import AlreadyReversed, take_back
from shop.models import GRANT, Grant

MAX_NAMES = 10_000
NAMES_AT_ONCE = 500
MOST_UNKNOWN_SHOWN = 20
Status = MassGrant.Status


def start(
    game: Game, goods: Goods, by: User, *, reason: str, names: Sequence[str] | None = None
) -> MassGrant:
    """Order goods for every player, or for those named. A name that is no player's refuses the whole list."""
    goods = check_goods(game, goods)
    ids = None if names is None else _wallet_ids(game, names)
    if ids:
        total, last = len(ids), ids[-1]
    else:
        total, last = players_of(game).aggregate(n=Count("pk"), last=Max("pk", default=0)).values()
    summary = ngettext("Gave %(goods)s to %(n)d player", "Gave %(goods)s to %(n)d players", total)
    summary %= {"goods": goods_in_words(game, goods), "n": total}
    with action():
        log_support(game, by, summary, reason=reason)
        return MassGrant.objects.create(
            game=game, goods=goods, reason=reason, by=by, wallet_ids=ids, last_wallet_id=last, total=total
        )


def _wallet_ids(game: Game, names: Sequence[str]) -> list[int]:
    if not 1 <= len(names) <= MAX_NAMES:
        raise Invalid(_("List 1 to %d players.") % MAX_NAMES, "players")
    found: dict[str, int] = {}
    # As `find_player` compares, and in the form that the index of names has.
    accounts = User.objects.alias(key=Upper("username"))
    for first in range(0, len(names), NAMES_AT_ONCE):
        named = accounts.filter(key__in=[Upper(Value(name)) for name in names[first : first + NAMES_AT_ONCE]])
        rows = players_of(game).filter(user__in=named).values_list("user__username", "pk")
        found |= {name.upper(): pk for name, pk in rows}
    if unknown := list(dict.fromkeys(name for name in names if name.upper() not in found)):
        shown = ", ".join(unknown[:MOST_UNKNOWN_SHOWN]) + ", …" * (len(unknown) > MOST_UNKNOWN_SHOWN)
        raise Invalid(_("Not players of this game: %s.") % shown, "players", unknown=unknown)
    return sorted(set(found.values()))


@action()
def stop(mass_grant: MassGrant, by: User) -> MassGrant:
    """Give to nobody more. Those who have their share keep it. One that has ended is left as it is."""
    job = _lock(mass_grant.pk)
    if job.status == Status.GIVING:
        job.status = Status.STOPPED
        job.save(update_fields=["status"])
        log_support(job.game, by, _("Stopped giving %s to many") % goods_in_words(job.game, job.goods))
    return job


@action()
def reverse_all(mass_grant: MassGrant, by: User, *, reason: str = "") -> MassGrant:
    """Stop giving, and order that whatever is left of each share be taken back."""
    job = _lock(mass_grant.pk)
    if job.reversed_by_id:
        raise AlreadyReversed(_("That has been reversed already."))
    job.status, job.reached_wallet_id, job.reversed_by, job.reversal_reason = Status.REVERSING, 0, by, reason
    job.save()
    summary = _("Reversed the grant of %s to many") % goods_in_words(job.game, job.goods)
    log_support(job.game, by, summary, reason=reason)
    return job


@action()
def do_batch(mass_grant_id: int, size: int, expected: int | None = None) -> int | None:
    """Serve the next `size` players. Return the id of the last wallet, or None if there is no more to do.

    Given the `expected` id from its last batch, a worker gives way to another that has come in between.
    """
    job = _lock(mass_grant_id)
    if not job.is_unfinished or expected not in (None, job.reached_wallet_id):
        return None
    if job.status == Status.REVERSING:
        _take_from_next(job, size)
    else:
        _give_to_next(job, size)
    job.save(update_fields=["status", "problem", "reached_wallet_id", "given", "skipped", "taken_back"])
    return job.reached_wallet_id if job.is_unfinished else None


def _lock(mass_grant_id: int) -> MassGrant:
    jobs = MassGrant.objects.select_for_update(no_key=True, of=["self"])
    return jobs.select_related("game", "by").get(pk=mass_grant_id)


def _lock_wallets(game: Game, ids: list[int]) -> list[Wallet]:
    locked = Wallet.objects.select_for_update(no_key=True).filter(pk__in=ids).order_by("user_id")
    wallets = list(locked)
    for wallet in wallets:
        wallet.game = game
    return wallets


def _give_to_next(job: MassGrant, size: int) -> None:
    try:
        parts_of(job.game, {"decks": job.goods.get("decks", [])})
    except Invalid as refusal:  # A deck has been deleted since, so later players would get less.
        job.status, job.problem = Status.STOPPED, refusal.detail
        return
    parts = parts_of(job.game, job.goods, with_retired=True)
    if job.wallet_ids is None:
        ahead = Wallet.objects.filter(game=job.game, pk__gt=job.reached_wallet_id, pk__lte=job.last_wallet_id)
        ids = list(ahead.order_by("pk").values_list("pk", flat=True)[:size])
    else:
        ids = job.wallet_ids[bisect_right(job.wallet_ids, job.reached_wallet_id) :][:size]
    if len(ids) < size:
        job.status = Status.DONE
    job.reached_wallet_id = max(ids, default=job.reached_wallet_id)
    living = list(players_of(job.game).filter(pk__in=ids).values_list("pk", flat=True))
    wallets = _lock_wallets(job.game, living)
    given = len(wallets)
    if not _give(job, parts, wallets):
        given = sum(_give(job, parts, [wallet]) for wallet in wallets)
    job.given += given
    job.skipped += len(wallets) - given


def _give(job: MassGrant, parts: Parts, wallets: list[Wallet]) -> bool:
    """Give each wallet its share, past any limit on slots. Give none if a balance cannot hold it."""
    currency = job.goods.get("currency", {})
    alike = {"by": job.by, "reason": job.reason, "goods": job.goods, "currency": currency.get(MAIN, 0)}
    try:
        with transaction.atomic():
            gifts = Grant.objects.bulk_create(Grant(wallet=wallet, **alike) for wallet in wallets)
            Share.objects.bulk_create(Share(grant=gift, mass_grant=job, wallet=gift.wallet) for gift in gifts)
            if parts.cards or parts.decks:  # what a player gets then depends on what they hold
                options = {"note": job.reason, "by": job.by, "refund_extra": True, "check_room": False}
                for gift in gifts:
                    give(gift.wallet, job.goods, GRANT, gift.pk, grant=gift, **options)  # type: ignore[arg-type]
            else:
                transfer(*(_plain_move(gift, parts) for gift in gifts), by=job.by, check_room=False)
    except Refusal:
        for wallet in wallets:
            wallet.refresh_from_db(fields=["balance"])
        return False
    return True


def _plain_move(gift: Grant, parts: Parts) -> Move:
    sealed = [each for product, n in parts.products.items() for each in new_sealed(product, n, grant=gift)]
    return Move(gift.wallet, GRANT, gift.pk, gift.reason, gift.as_goods.get("currency", {}), sealed_in=sealed)


def _take_from_next(job: MassGrant, size: int) -> None:
    ahead = job.shares.filter(wallet__gt=job.reached_wallet_id).order_by("wallet_id")
    shares = dict(ahead.values_list("wallet_id", "grant_id")[:size])
    wallets = {wallet.pk: wallet for wallet in _lock_wallets(job.game, list(shares))}
    for gift in Grant.objects.filter(pk__in=shares.values(), reversal=None):
        take_back(wallets[gift.wallet_id], gift, job.reversed_by or job.by, job.reversal_reason, partial=True)
    if len(shares) < size:
        job.status = Status.REVERSED
    job.reached_wallet_id = max(shares, default=job.reached_wallet_id)
    job.taken_back += len(shares)
