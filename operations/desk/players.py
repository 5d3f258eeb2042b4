"""Finds a game's players, and sums up what each has."""

import csv
import io
from collections.abc import Iterator, Sequence
from datetime import datetime
from tempfile import SpooledTemporaryFile
from typing import NamedTuple

from django.db.models import Count, OuterRef, Q, QuerySet, Subquery, Sum
from django.http import FileResponse
from django.utils.translation import gettext as _

from accounts.personal_tables import DELETED
from accounts.players import find_player
from collecting.binder.spreadsheet import as_text
from collecting.journal.currencies import balances_by_wallet, currencies_of
from collecting.models import Game, Holding, JournalEntry, Sealed, Suspension, Wallet
from collecting.suspensions import in_force
from guards.limits import MEGABYTE
from guards.refusals import Invalid, NotFound
from matches.models import Reward
from operations.desk.models import REMOVAL, REVERSAL
from shop.models import GRANT

ROWS_AT_ONCE = 1000
NOT_THEIR_DOING = (GRANT, REVERSAL, REMOVAL)


class Player(NamedTuple):
    """One line of the list of players."""

    wallet: Wallet
    balances: dict[str, int]
    cards: int  # copies
    sealed: int
    last_active: datetime  # when they joined, or last bought, opened, crafted or finished a match
    suspension: Suspension | None


def players_of(game: Game) -> QuerySet[Wallet]:
    """Return the wallets of the game's players, without those of deleted accounts."""
    return Wallet.objects.filter(game=game).exclude(user__username__startswith=DELETED)


def search(game: Game, text: str = "", *, only_suspended: bool = False) -> QuerySet[Wallet]:
    """Return the wallets of the players whose name or display name holds the text."""
    wallets = players_of(game).select_related("user").defer("pity")
    if only_suspended:
        wallets = wallets.filter(pk__in=in_force().values("wallet"))
    if text := text.strip():
        return wallets.filter(Q(user__username__icontains=text) | Q(user__display_name__icontains=text))
    return wallets


def wallet_named(game: Game, name: str) -> Wallet:
    """Find a player of this game by name. Whether the site has such an account is not given away."""
    try:
        wallet = search(game).get(user=find_player(name, active_only=False, game=game))
    except (Invalid, Wallet.DoesNotExist) as error:
        raise NotFound(_("This game has no player named “%s”.") % name) from error
    wallet.game = game
    return wallet


def sum_up(game: Game, wallets: Sequence[Wallet]) -> list[Player]:
    """Sum up one page of players, in a few queries that read only their rows."""
    ids, own = [wallet.pk for wallet in wallets], {"wallet": OuterRef("pk")}
    entries = JournalEntry.objects.filter(**own).exclude(kind__in=NOT_THEIR_DOING).order_by("-id")
    figures = Wallet.objects.filter(pk__in=ids).values_list(
        "pk",
        Subquery(Holding.objects.filter(**own).values("wallet").annotate(n=Sum("copies")).values("n")),
        Subquery(
            Sealed.objects.filter(**own, opened_at=None).values("wallet").annotate(n=Count("pk")).values("n")
        ),
        Subquery(entries.values("at")[:1]),
        Subquery(Reward.objects.filter(**own).order_by("-created_at").values("created_at")[:1]),
    )
    by_id = {pk: rest for pk, *rest in figures}
    balances = balances_by_wallet(game, wallets)
    suspensions = {each.pk: each for each in in_force().filter(wallet__in=ids).select_related("by")}
    players = []
    for wallet in wallets:
        cards, sealed, *moments = by_id[wallet.pk]
        active = max(filter(None, [wallet.created_at, *moments]))
        players.append(
            Player(wallet, balances[wallet.pk], cards or 0, sealed or 0, active, suspensions.get(wallet.pk))
        )
    return players


def csv_download(game: Game, wallets: QuerySet[Wallet]) -> FileResponse:
    """Return these players as a CSV file, with the byte order mark that Excel needs."""
    file = io.TextIOWrapper(SpooledTemporaryFile(MEGABYTE), "utf-8-sig", newline="")  # noqa: SIM115
    writer = csv.writer(file, quoting=csv.QUOTE_NONNUMERIC)
    balances = [f"balance_{code}" for code in currencies_of(game)]
    writer.writerow(
        ["player", "display_name", *balances, "cards", "sealed", "joined_at", "last_active_at", "suspended"]
    )
    for wallet, amounts, cards, sealed, active, suspension in _every_player(game, wallets):
        times = [moment.isoformat(timespec="seconds") for moment in (wallet.created_at, active)]
        names = map(as_text, [wallet.user.username, wallet.user.shown_name])
        writer.writerow([*names, *amounts.values(), cards, sealed, *times, "yes" if suspension else ""])
    file.seek(0)
    filename = f"{game.slug}-players.csv"
    return FileResponse(file.detach(), as_attachment=True, filename=filename, content_type="text/csv")


def _every_player(game: Game, wallets: QuerySet[Wallet]) -> Iterator[Player]:
    after, lean = (
        0,
        wallets.only("balance", "created_at", "user__username", "user__display_name").order_by("pk"),
    )
    while batch := list(lean.filter(pk__gt=after)[:ROWS_AT_ONCE]):
        yield from sum_up(game, batch)
        after = batch[-1].pk
