"""Everything that the site holds about one player, as a JSON document."""

from collections.abc import Iterator, Mapping
from tempfile import SpooledTemporaryFile
from typing import Any

from allauth.account.models import EmailAddress
from django.core.serializers.json import DjangoJSONEncoder
from django.db.models import QuerySet
from django.http import FileResponse
from django.utils import timezone

from accounts.models import User
from boosters.receipts import commitment
from collecting.models import Change, Wallet
from guards import rates
from guards.limits import MEGABYTE
from operations.snapshot import every_row, snapshot
from tabletop.models import Seat

ACCOUNT = ("username", "first_name", "last_name", "email", "plan", "plan_ends", "date_joined", "last_login")
PRODUCT = {"pack": "pack_type__slug", "box": "box__slug"}


def download_for(user: User) -> FileResponse:
    """Written a row at a time, so a long history takes no more memory than a short one."""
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
        "account": {name: getattr(user, name) for name in ACCOUNT},
        "email_addresses": _rows(EmailAddress.objects.filter(user=user), "email verified primary"),
        "tokens": _rows(user.tokens.all(), "name starts_with created_at"),
        "games_created": _rows(user.games.all(), "slug name published created_at"),
        "changes_made": _rows(Change.objects.filter(by=user), "at summary", game="game__slug"),
        "tables": _rows(Seat.objects.filter(user=user), "", game="table__game__slug", name="table__name"),
        "games_played": map(_wallet, wallets),
    }


def _wallet(wallet: Wallet) -> dict[str, Any]:
    sealed = _rows(wallet.sealed.filter(opened_at=None), "id created_at", **PRODUCT, commitment="secret_seed")
    return {
        "game": wallet.game.slug,
        "name": wallet.game.name,
        "currency": wallet.game.currency,
        "balance": wallet.balance,
        "pity": wallet.pity,
        "entered_at": wallet.created_at,
        "collection": _rows(
            wallet.holdings.filter(copies__gt=0), "copies", code="card__code", name="card__name"
        ),
        "wishes": _rows(wallet.wishes.all(), "", code="card__code"),
        "decks": _rows(wallet.decks.all(), "name cards updated_at"),
        # Only the hash of each seed, as everywhere else.
        "sealed": (
            row | {"commitment": None if row["box"] else commitment(row["commitment"])} for row in sealed
        ),
        "openings": _rows(
            wallet.openings.all(),
            "id opened_at cards client_seed state",
            pack="pack_slug",
            server_seed="sealed__secret_seed",
            recipe_hash="recipe_digest",
        ),
        "ledger": _rows(wallet.ledger.all(), "amount balance reason note created_at"),
        "purchases": _rows(wallet.purchases.all(), "quantity cost created_at", **PRODUCT),
        "grants": _rows(
            wallet.grants.all(), "currency quantity reason created_at", **PRODUCT, card="card__code"
        ),
        "crafts": _rows(wallet.crafts.all(), "copies amount created_at", card="card__code"),
        "matches": _rows(
            wallet.rewards.all(),
            "outcome completed amount withheld status paid_at",
            external_id="match__external_id",
            against="match__against",
            ended_at="created_at",
        ),
        "duels": _rows(wallet.seats.all(), "cards", id="duel_id", status="duel__status"),
    }


def _rows(rows: QuerySet[Any], columns: str, **renamed: str) -> Iterator[dict[str, Any]]:
    names = [*renamed, *columns.split()]
    for row in every_row(rows, *renamed.values(), *columns.split()):
        yield dict(zip(names, row, strict=True))


def _as_json(value: object) -> Iterator[str]:
    """Like `json.dumps`, but an iterator is written as a list without being held."""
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
