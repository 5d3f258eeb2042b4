"""Opens sealed packs and boxes: claims them, deals, writes the history and adds the cards, all or none."""

from collections import Counter as Tally
from collections.abc import Sequence
from datetime import datetime
from typing import NamedTuple

from django.db.models import Value
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from boosters.opening import Counter, Opened, Pack, open_packs
from boosters.receipts import mix
from collecting import holdings, ledger
from collecting.journal import checks
from collecting.journal.currencies import balance_of
from collecting.journal.transfers import Move, new_sealed, transfer
from collecting.models import Game, PackType, StoredRecipe, Wallet
from guards import limits, metrics
from guards.refusals import AlreadyOpened, Invalid, NotFound, PackInvalid
from guards.transactions import action
from shop.models import OPENING, UNBOXING, Opening, Sealed

MAX_CLIENT_SEED = 200
CLAIMS = Sealed.objects.values_list(
    *("wallet_id", "opened_at", "box_id", "pk", "packs_inside", "secret_seed", "pack_type_id"),
    *(f"pack_type__{name}" for name in ("slug", "name", "recipe_digest", "pity_keys")),
)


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
    pity_keys: list[str]
    other_slots_used: int = 0  # released, and no longer read
    box_id: int | None = None

    @property
    def row(self) -> Sealed:
        return Sealed(pk=self.id, pack_type_id=self.pack_type_id, box_id=self.box_id)


@action()
def open_sealed(game: Game, user: User, ids: Sequence[int], client_seed: str = "") -> OpeningResult:
    """Open the player's packs and boxes in the order given, exactly as if one by one."""
    return open_in(ledger.lock_wallet(game, user), ids, client_seed)


def open_in(wallet: Wallet, ids: Sequence[int], client_seed: str) -> OpeningResult:
    """Do `open_sealed` for a wallet that this action has just locked."""
    _check_request(ids, client_seed)
    claimed = _claim(wallet, ids)
    packs = [each for each in claimed if not each.packs_inside]
    _require_recipes(packs)
    _require_room_for_each(wallet, claimed)
    _require_room_for_refunds(wallet, packs)
    # Every refusal comes before the deal. One that hung on the cards would let a player try seed after seed.
    deals, card_ids = _deal(wallet, packs, client_seed)
    openings = _write_history(wallet, packs, deals, client_seed, timezone.now())
    moves = [_pack_opened(wallet, *each, card_ids) for each in zip(packs, openings, deals, strict=True)]
    unboxings = [_box_opened(wallet, box) for box in claimed if box.packs_inside]
    transfer(*moves, *unboxings, check_maximum=False, check_room=False, locked=wallet)
    if changed := {key: list(counter) for deal in deals for key, counter in deal.counters.items()}:
        wallet.pity |= changed
        Wallet.objects.filter(pk=wallet.pk).update(pity=wallet.pity)
    metrics.count_once_committed(metrics.OPENINGS, len(openings))
    return OpeningResult(wallet, openings, [pack for move in unboxings for pack in move.sealed_in])


def pity_counters(wallet: Wallet) -> dict[str, Counter]:
    """Return the player's pity counters, by the keys in `PackType.pity_keys`."""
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


def _claim(wallet: Wallet, ids: Sequence[int]) -> list[Claimed]:
    """Read the packs of a locked wallet, and refuse any that is not its own or not sealed."""
    # By id alone: on a launch's stale statistics, PostgreSQL would read all of the player's sealed packs.
    own = {
        row[0]: (opened_at, Claimed(*row)._replace(box_id=box))
        for owner, opened_at, box, *row in CLAIMS.filter(pk__in=ids)
        if owner == wallet.pk
    }
    if len(own) < len(ids):
        raise NotFound(_("You have no such pack."))
    if opened := [pk for pk in ids if own[pk][0]]:
        raise AlreadyOpened(_("That pack has been opened already."), sealed=opened)
    return [own[pk][1] for pk in ids]


def _require_recipes(packs: list[Claimed]) -> None:
    for pack in packs:
        if not pack.recipe_digest:
            problem = PackType.with_retired.get(pk=pack.pack_type_id).problem
            raise PackInvalid(_("This pack cannot be opened: %s") % problem)


def _deal(wallet: Wallet, packs: list[Claimed], client_seed: str) -> tuple[list[Opened], dict[str, int]]:
    """Deal each pack, and return the deals with the ids of their cards by code."""
    card_ids = {}

    def read_owned(codes: set[str]) -> dict[str, int]:
        found = holdings.look_up(wallet, codes)
        card_ids.update({code: card_id for code, (card_id, _copies) in found.items()})
        return {code: copies for code, (_id, copies) in found.items()}

    sealed = [
        Pack(
            StoredRecipe.load(pack.recipe_digest),
            mix(pack.secret_seed, client_seed),
            pack.pity_keys,
        )
        for pack in packs
    ]
    return open_packs(sealed, pity_counters(wallet), read_owned) if packs else [], card_ids


def _require_room_for_each(wallet: Wallet, claimed: list[Claimed]) -> None:
    """Refuse unless there is room for each pack in turn, as if it were its largest and all of it kept."""
    if (free := checks.free_slots(wallet)) is not None:
        for each in claimed:
            needed = each.packs_inside or StoredRecipe.outline_of(each.recipe_digest).max_size
            checks.require_room(free, needed)
            free += 1 - needed


def _require_room_for_refunds(wallet: Wallet, packs: list[Claimed]) -> None:
    """Refuse unless the wallet could take the largest refunds that these packs might pay."""
    if most := sum(StoredRecipe.outline_of(pack.recipe_digest).largest_refund for pack in packs):
        currency = wallet.game.craft_currency
        checks.require_balance(wallet, currency, balance_of(wallet, currency), most)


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
    # An expression makes Django insert a list of VALUES. For its arrays, psycopg would escape every quote.
    for opening in openings[:1]:
        opening.opened_at = Value(now)
    for opening in Opening.objects.bulk_create(openings):
        opening.opened_at = now
    return openings


def _pack_opened(
    wallet: Wallet, pack: Claimed, opening: Opening, deal: Opened, card_ids: dict[str, int]
) -> Move:
    kept = Tally(card_ids[card.code] for card in deal.cards if card.mark != "max")
    refund = {wallet.game.craft_currency: sum(card.refund for card in deal.cards)}
    return Move(wallet, OPENING, opening.pk, pack.name, refund, kept, opened=[pack.row])


def _box_opened(wallet: Wallet, box: Claimed) -> Move:
    inside = new_sealed(PackType.with_retired.get(pk=box.pack_type_id), box.packs_inside, from_box_id=box.id)
    return Move(wallet, UNBOXING, box.id, sealed_in=inside, opened=[box.row])


Outcome = OpeningResult  # its released name
