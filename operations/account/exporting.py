"""Everything that the site holds about one player, as a JSON document."""

from collections.abc import Iterator, Mapping
from tempfile import SpooledTemporaryFile
from typing import Any

from django.core.serializers.json import DjangoJSONEncoder
from django.http import FileResponse
from django.utils import timezone

from accounts.models import User
from accounts.personal_tables import PersonalTable, personal_tables
from collecting.journal.currencies import balances_of
from collecting.journal.history import changes_in
from collecting.models import Wallet
from guards import rates
from guards.limits import MEGABYTE
from operations.snapshot import ROWS_AT_ONCE, every_row, snapshot

ACCOUNT = ("username", "first_name", "last_name", "email", "plan", "plan_ends", "date_joined", "last_login")
SERVER_OWNED = ("external_id", "display_name")


def download_for(user: User) -> FileResponse:
    """Return the person's data as a file, written a row at a time, so a long history costs no memory."""
    rates.spend("data_export", f"user:{user.pk}")
    file = SpooledTemporaryFile(MEGABYTE)  # noqa: SIM115
    with snapshot():
        for text in _as_json(_account(user)):
            file.write(text.encode())
    file.seek(0)
    return FileResponse(file, as_attachment=True, filename="cardgame-data.json")


def _account(user: User) -> dict[str, Any]:
    wallets = user.wallets.select_related("game").order_by("id")
    return {
        "format": 1,
        "exported_at": timezone.now(),
        "account": {name: getattr(user, name) for name in ACCOUNT + SERVER_OWNED * user.is_server_owned},
        **{table.key: _rows(table, user) for table in personal_tables() if not table.of_wallet},
        "games_played": map(_wallet, wallets),
    }


def _wallet(wallet: Wallet) -> dict[str, Any]:
    return {
        "game": wallet.game.slug,
        "name": wallet.game.name,
        "currency": wallet.game.currency,
        "balance": wallet.balance,
        "balances": balances_of(wallet),
        "pity": wallet.pity,
        "entered_at": wallet.created_at,
        "journal": _journal(wallet),
        **{table.key: _rows(table, wallet) for table in personal_tables() if table.of_wallet},
    }


def _journal(wallet: Wallet) -> Iterator[dict[str, Any]]:
    entries, after = wallet.journal.order_by("id"), 0
    while batch := list(entries.filter(id__gt=after)[:ROWS_AT_ONCE]):
        for entry, changes in zip(batch, changes_in(wallet.game, batch), strict=True):
            yield {"id": entry.pk, "kind": entry.kind, "at": entry.at, "note": entry.note, "changes": changes}
        after = batch[-1].pk


def _rows(table: PersonalTable, owner: User | Wallet) -> Iterator[dict[str, Any]]:
    rows = table.model._base_manager.filter(table.where, **{table.link: owner})
    names = [*table.renamed, *table.columns.split()]
    for row in every_row(rows, *table.renamed.values(), *table.columns.split()):
        yield table.present(dict(zip(names, row, strict=True)))


def _as_json(value: object) -> Iterator[str]:
    """Yield the value as JSON text, writing an iterator as a list without holding it."""
    encode = DjangoJSONEncoder(ensure_ascii=False).encode
    if isinstance(value, Iterator):
        yield "["
        for index, item in enumerate(value):
            yield ",\n" if index else "\n"
            yield from _as_json(item)
        yield "]"
    elif isinstance(value, Mapping) and any(isinstance(inner, Iterator) for inner in value.values()):
        for index, (name, inner) in enumerate(value.items()):
            yield (",\n" if index else "{") + f"{encode(name)}: "
            yield from _as_json(inner)
        yield "}"
    else:
        yield encode(value)
