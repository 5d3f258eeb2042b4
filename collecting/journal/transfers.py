"""Writes the journal. Nothing else changes a balance, a holding or the owner of a sealed pack."""

import secrets
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from django.dispatch import Signal
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from collecting.journal import checks
from collecting.journal.currencies import balance_of
from collecting.models import MAIN, Box, JournalEntry, PackType, Sealed, Wallet
from guards import sql
from guards.transactions import action

# Sent with `entries` inside the transfer's transaction, while its wallets are locked. An opening has been
# dealt by then, so a receiver must not refuse, nor wait for a lock that other players take.
transferred = Signal()
# Sent likewise with one wallet's `moves`, once they are checked and before they are written.
about_to_move = Signal()

# The ORM cannot give each row its own values in one quick statement.
MOVE_SEALED = """WITH moved (sealed, was_in, wallet, entry, at_place, opened) AS (VALUES {rows})
    UPDATE shop_sealed SET wallet_id = NULLIF(wallet, 0), entry_id = entry, place = at_place,
        opened_at = (SELECT at FROM collecting_journalentry WHERE id = entry AND opened)
    FROM moved WHERE id = sealed AND COALESCE(wallet_id, 0) = was_in AND COALESCE(opened_at IS NULL, FALSE)
    RETURNING id"""


@dataclass
class Move:
    """What one cause changes in one wallet. A wallet takes each kind and source once."""

    wallet: Wallet
    kind: str
    source_id: int
    note: str = ""
    currency: Mapping[str, int] = field(default_factory=dict)  # signed, by code
    cards: Mapping[int, int] = field(default_factory=dict)  # signed, by id
    sealed_in: Sequence[Sealed] = ()  # from `new_sealed`, or in no wallet
    sealed_out: Sequence[Sealed] = ()  # to no wallet, from where another move may bring them in
    opened: Sequence[Sealed] = ()

    @property
    def slots_needed(self) -> int:
        return sum(self.cards.values()) + len(self.sealed_in) - len(self.sealed_out) - len(self.opened)


def new_sealed(product: PackType | Box, quantity: int, **origin: Any) -> list[Sealed]:
    """Make packs or boxes for `Move.sealed_in`. Each gets its secret seed before its player picks one."""
    box, pack = (product, product.pack) if isinstance(product, Box) else (None, product)
    inside = box.count if box else 0
    return [
        Sealed(pack_type=pack, box=box, packs_inside=inside, secret_seed=secrets.token_hex(32), **origin)
        for _number in range(quantity)
    ]


@action()
def transfer(
    *moves: Move,
    by: User | None = None,
    check_maximum: bool = True,
    check_room: bool = True,
    locked: Wallet | None = None,
) -> list[JournalEntry]:
    """Lock the wallets in order, check funds, copies and room, and write all the moves or none.

    What must fit whatever the player holds, such as their own goods coming back, turns the two checks off.
    A move that changes nothing writes no entry. The moves' wallets and sealed packs are brought up to date.
    `locked` is a wallet that this transaction has just read with `lock_wallet`, and need not read again.
    """
    now = timezone.now()
    written = [(move, entry) for move in moves if (entry := _entry(move, by, now))]
    by_wallet: dict[int, list[Move]] = defaultdict(list)
    for move, _entry_of_move in written:
        by_wallet[move.wallet.pk].append(move)
    before = [(locked.pk, locked.balance)] if locked and by_wallet.keys() == {locked.pk} else _lock(by_wallet)
    balances = {pk: _check(by_wallet[pk], balance, check_maximum, check_room) for pk, balance in before}
    for of_wallet in by_wallet.values():
        about_to_move.send(JournalEntry, moves=of_wallet)
    entries = JournalEntry.objects.bulk_create([entry for _move, entry in written])
    _move_sealed(written)
    for move, _entry_of_move in written:
        move.wallet.balance = balances[move.wallet.pk]
    if entries:
        transferred.send(JournalEntry, entries=entries)
    return entries


def _lock(wallet_ids: Iterable[int]) -> list[tuple[int, int]]:
    """Lock the wallets in order, and return each one's id and main balance."""
    wallets = Wallet.objects.select_for_update(no_key=True).filter(pk__in=wallet_ids)
    return list(wallets.order_by("user_id", "pk").values_list("pk", "balance"))


def _entry(move: Move, by: User | None, now: Any) -> JournalEntry | None:
    packs: Counter[int] = Counter()
    boxes: Counter[int] = Counter()
    for sign, all_sealed in ((1, move.sealed_in), (-1, move.sealed_out), (-1, move.opened)):
        for sealed in all_sealed:
            (boxes if sealed.box_id else packs)[sealed.box_id or sealed.pack_type_id] += sign
    lines: dict[str, Mapping[Any, int]] = {
        "currency": move.currency,
        "cards": move.cards,
        "packs": packs,
        "boxes": boxes,
    }
    changes = {name: {str(key): n for key, n in line.items() if n} for name, line in lines.items()}
    if not any(changes.values()):
        return None
    return JournalEntry(
        wallet=move.wallet, kind=move.kind, source_id=move.source_id, note=move.note, by=by, at=now, **changes
    )


def _check(moves: list[Move], main_balance: int, check_maximum: bool, check_room: bool) -> int:
    """Refuse one wallet's moves unless they can be made, and return its main balance after them."""
    wallet, balances = moves[0].wallet, {MAIN: main_balance}
    cards: Counter[int] = Counter()
    for move in moves:
        cards.update(move.cards)
        for code, change in move.currency.items():
            if change:
                balance = balances[code] if code in balances else balance_of(wallet, code)
                checks.require_balance(wallet, code, balance, change)
                balances[code] = balance + change
    checks.require_copies(wallet, cards, check_maximum)
    if check_room and (needed := sum(move.slots_needed for move in moves)) > 0:
        checks.require_room(checks.free_slots(wallet), needed)
    return balances[MAIN]


def _move_sealed(written: list[tuple[Move, JournalEntry]]) -> None:
    leaving, arriving, new = [], [], []
    for move, entry in written:
        owner = move.wallet.pk
        for sealed in _placed(entry, move.opened):
            leaving.append((sealed.pk, owner, owner, entry.pk, sealed.place, True))
            sealed.opened_at = entry.at
        for sealed in _placed(entry, move.sealed_out):
            leaving.append((sealed.pk, owner, 0, entry.pk, sealed.place, False))
            sealed.wallet = None
        for sealed in _placed(entry, move.sealed_in):
            if sealed.pk:
                arriving.append((sealed.pk, 0, owner, entry.pk, sealed.place, False))
            else:
                new.append(sealed)
            sealed.wallet = move.wallet
    for rows in (leaving, arriving):
        if len(sql.run_with_rows(MOVE_SEALED, rows)) < len(rows):
            raise checks.NotOwned(_("One of those packs has been opened, or has changed hands."))
    Sealed.objects.bulk_create(new)


def _placed(entry: JournalEntry, all_sealed: Sequence[Sealed]) -> Iterator[Sealed]:
    places: Counter[tuple[int | None, int]] = Counter()
    for sealed in all_sealed:
        product = (sealed.box_id, 0 if sealed.box_id else sealed.pack_type_id)
        sealed.entry, sealed.place = entry, places[product]
        places[product] += 1
        yield sealed
