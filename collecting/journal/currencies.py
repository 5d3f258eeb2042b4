"""A game's currencies, and a player's balance in each."""

from collections.abc import Iterable

from django.db.models import OuterRef, Subquery
from django.utils.translation import gettext as _

from collecting.models import MAIN, Currency, Game, LedgerEntry, Wallet
from guards.caching import kept
from guards.refusals import Invalid

MAX_CURRENCIES = 10  # besides the first
LATEST_BALANCES = LedgerEntry.objects.order_by("-id").values_list("balance", flat=True)


def currencies_of(game: Game) -> dict[str, Currency]:
    """Return the game's currencies by code, the first one first. Inside an edit the cache is stale."""
    return {code: each for code, each in _with_retired(game).items() if not each.retired}


def currency_named(game: Game, code: str) -> Currency:
    """Return the currency of this code for display, even a deleted one."""
    if code == MAIN:
        return Currency(code=MAIN, name=game.currency, icon=game.currency_icon)
    return _with_retired(game).get(code) or Currency(code=code, name=code)


def _with_retired(game: Game) -> dict[str, Currency]:
    return {MAIN: currency_named(game, MAIN), **_further(game.pk, game.revision)}


@kept
def _further(game_id: int, revision: str) -> dict[str, Currency]:
    return {currency.code: currency for currency in Currency.with_retired.filter(game_id=game_id)}


def _further_codes(game: Game) -> list[str]:
    return [code for code, each in _further(game.pk, game.revision).items() if not each.retired]


def require_currencies(game: Game, codes: Iterable[str], field: str = "currency") -> None:
    """Refuse any code that is not one of the game's currencies. It reads no cache, so an edit may call it."""
    if (further := set(codes) - {MAIN}) and (
        unknown := further - set(game.currencies.values_list("code", flat=True))
    ):
        raise Invalid(_("This game has no currency “%s”.") % min(unknown)[:100], field)


def balance_of(wallet: Wallet, code: str) -> int:
    if code == MAIN:
        return wallet.balance
    return LATEST_BALANCES.filter(wallet_id=wallet.pk, currency=code).first() or 0


def balances_of(wallet: Wallet) -> dict[str, int]:
    """Return the player's balance in each of the game's currencies, by code."""
    if len(codes := _further_codes(wallet.game)) <= 2:  # plain queries are quicker to build
        return {code: balance_of(wallet, code) for code in (MAIN, *codes)}
    return balances_by_wallet(wallet.game, [wallet])[wallet.pk]


def balances_by_wallet(game: Game, wallets: Iterable[Wallet]) -> dict[int, dict[str, int]]:
    """Return `balances_of` each wallet by its id, in one query, or none where the game has one currency."""
    found = {wallet.pk: {MAIN: wallet.balance} for wallet in wallets}
    if further := _further_codes(game):
        entries = LedgerEntry.objects.filter(wallet=OuterRef("pk")).order_by("-id")
        latest = [Subquery(entries.filter(currency=code).values("balance")[:1]) for code in further]
        for pk, *amounts in Wallet.objects.filter(pk__in=found).values_list("pk", *latest):
            found[pk] |= {code: amount or 0 for code, amount in zip(further, amounts, strict=True)}
    return found
