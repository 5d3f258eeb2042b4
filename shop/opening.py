"""Opens sealed packs and boxes: claims them, deals, writes the history and adds the cards, all or none."""

import json
from collections import Counter as Tally
from collections.abc import Sequence
from datetime import datetime
from typing import NamedTuple

import orjson
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from boosters.opening import Counter, Opened, Pack, open_packs
from boosters.receipts import mix
from collecting import holdings, ledger
from collecting.models import Game, PackType, StoredRecipe, Wallet
from guards import limits, metrics, sql
from guards.refusals import AlreadyOpened, Invalid, NotFound, PackInvalid
from guards.transactions import action
from shop.inventory import require_room, slots_used_sql
from shop.models import Opening, Sealed
from shop.sealing import seal

MAX_CLIENT_SEED = 200


class OpeningResult(NamedTuple):
    wallet: Wallet
    openings: list[Opening]
    sealed: list[Sealed]  # packs that came out of boxes


class Claimed(NamedTuple):
    """A sealed pack or box, with its pack type as it stands at this moment."""

    id: int
    packs_inside: int
    secret_seed: str
    pack_type_id: int
    slug: str
    name: str
    recipe_digest: str
    pity_keys: str  # JSON
    other_slots_used: int  # by all but what is being opened


# COALESCE keeps PostgreSQL to the primary key. On a launch's stale statistics it would choose the index of
# sealed packs, and read all of the player's. The pack type comes as four lines, in one look-up.
CLAIM = """UPDATE shop_sealed SET opened_at = %s
    WHERE COALESCE(wallet_id = %s AND opened_at IS NULL, FALSE) AND id IN ({})
    RETURNING id, packs_inside, secret_seed, pack_type_id, (
        SELECT slug || '\n' || recipe_digest || '\n' || CAST(pity_keys AS TEXT) || '\n' || name
        FROM collecting_packtype type WHERE type.id = pack_type_id
    )"""


@action()
def open_sealed(game: Game, user: User, ids: Sequence[int], client_seed: str = "") -> OpeningResult:
    """Deals them in the order given, exactly as if one by one. Room is asked for all of them first."""
    _check_request(ids, client_seed)
    wallet = ledger.lock_wallet(game, user)
    now = timezone.now()
    claimed = _claim(wallet, ids, now)
    packs = [each for each in claimed if not each.packs_inside]
    _require_recipes(packs)
    if game.inventory_slots is not None:
        _require_room_for_each(game.inventory_slots, claimed)
    # Every refusal comes before the deal. One that hung on the cards would let a player try seed after seed.
    deals, card_ids = _deal(wallet, packs, client_seed)
    openings = _write_history(wallet, packs, deals, client_seed, now)
    _hand_over(wallet, openings, deals, card_ids)
    unboxed = [pack for box in claimed if box.packs_inside for pack in _unbox(wallet, box)]
    metrics.count_once_committed(metrics.OPENINGS, len(openings))
    return OpeningResult(wallet, openings, unboxed)


def pity_counters(wallet: Wallet) -> dict[str, Counter]:
    """By the keys in PackType.pity_keys."""
    return {key: Counter(*counter) for key, counter in wallet.pity.items()}


def _check_request(ids: Sequence[int], client_seed: str) -> None:
    if not 1 <= len(ids) <= limits.MAX_OPENED_AT_ONCE:
        raise Invalid(_("Open 1 to %d packs at a time.") % limits.MAX_OPENED_AT_ONCE, "sealed")
    if len(set(ids)) < len(ids):
        raise Invalid(_("A pack is listed twice."), "sealed")
    if not all(0 < pk <= limits.MAX_ID for pk in ids):
        raise NotFound(_("You have no such pack."))
    if len(client_seed) > MAX_CLIENT_SEED or not client_seed.isprintable():
        raise Invalid(_("A seed is one line of %d characters at most.") % MAX_CLIENT_SEED, "client_seed")


def _claim(wallet: Wallet, ids: Sequence[int], now: datetime) -> list[Claimed]:
    values = [sql.as_stored(now), wallet.pk, *ids]
    slots_used = slots_used_sql(wallet, apart_from=ids) if wallet.game.inventory_slots else "0"
    rows = sql.run(f"{CLAIM.format(sql.slots(ids))}, {slots_used}", values)
    claimed = {}
    for pk, packs_inside, seed, type_id, pack_type, used in rows:
        slug, digest, pity_keys, name = pack_type.split("\n", 3)
        claimed[pk] = Claimed(pk, packs_inside, seed, type_id, slug, name, digest, pity_keys, used)
    if missing := [pk for pk in ids if pk not in claimed]:
        if wallet.sealed.filter(pk__in=missing).count() < len(missing):
            raise NotFound(_("You have no such pack."))
        raise AlreadyOpened(_("That pack has been opened already."), sealed=missing)
    return [claimed[pk] for pk in ids]


def _require_recipes(packs: list[Claimed]) -> None:
    for pack in packs:
        if not pack.recipe_digest:
            problem = PackType.with_retired.get(pk=pack.pack_type_id).problem
            raise PackInvalid(_("This pack cannot be opened: %s") % problem)


def _deal(wallet: Wallet, packs: list[Claimed], client_seed: str) -> tuple[list[Opened], dict[str, int]]:
    """What each pack gives, and the ids of those cards."""
    card_ids = {}

    def read_owned(codes: set[str]) -> dict[str, int]:
        found = holdings.look_up(wallet, codes)
        card_ids.update({code: card_id for code, (card_id, _copies) in found.items()})
        return {code: copies for code, (_id, copies) in found.items()}

    sealed = [
        Pack(
            StoredRecipe.load(pack.recipe_digest),
            mix(pack.secret_seed, client_seed),
            orjson.loads(pack.pity_keys),
        )
        for pack in packs
    ]
    return open_packs(sealed, pity_counters(wallet), read_owned) if packs else [], card_ids


def _require_room_for_each(slots: int, claimed: list[Claimed]) -> None:
    """As if each pack were its largest, and all of it kept."""
    free = slots - int(claimed[0].other_slots_used) - len(claimed)
    for each in claimed:
        require_room(free, needed := each.packs_inside or StoredRecipe.load(each.recipe_digest).max_size)
        free += 1 - needed


def _write_history(
    wallet: Wallet, packs: list[Claimed], deals: list[Opened], client_seed: str, now: datetime
) -> list[Opening]:
    openings = [
        Opening(
            sealed_id=pack.id,
            wallet_id=wallet.pk,
            pack_type_id=pack.pack_type_id,
            pack_slug=pack.slug,
            pack_name=pack.name,
            recipe_digest=pack.recipe_digest,
            client_seed=client_seed,
            state=deal.state,
            cards=[card.to_json() for card in deal.cards],
            opened_at=now,
        )
        for pack, deal in zip(packs, deals, strict=True)
    ]
    return Opening.objects.bulk_create(openings)


def _hand_over(
    wallet: Wallet, openings: list[Opening], deals: list[Opened], card_ids: dict[str, int]
) -> None:
    kept = Tally(card_ids[card.code] for deal in deals for card in deal.cards if card.mark != "max")
    holdings.add_copies(wallet, kept)
    refunds = [
        ledger.Entry(refund, ledger.Reason.REFUND, opening.pk, opening.pack_name)
        for opening, deal in zip(openings, deals, strict=True)
        if (refund := sum(card.refund for card in deal.cards))
    ]
    ledger.record(wallet, *refunds)
    if changed := {key: list(counter) for deal in deals for key, counter in deal.counters.items()}:
        wallet.pity |= changed
        sql.run("UPDATE collecting_wallet SET pity = %s WHERE id = %s", [json.dumps(wallet.pity), wallet.pk])


def _unbox(wallet: Wallet, box: Claimed) -> list[Sealed]:
    return seal(wallet, PackType.with_retired.get(pk=box.pack_type_id), box.packs_inside, "from_box", box.id)


Outcome = OpeningResult  # its released name
