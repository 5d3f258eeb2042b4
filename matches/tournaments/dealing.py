"""Checks and opens an event's packs. They are dealt for nobody: no pity, and no look at a collection."""

from collections.abc import Iterable, Sequence
from datetime import UTC
from typing import Any

from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from boosters.receipts import build_receipt, replay
from boosters.signatures import Signer
from collecting.inbox.posting import notify
from collecting.models import Game, PackType, StoredRecipe, Wallet
from collecting.models.visibility import Visibility, previewing
from guards.caching import kept
from guards.refusals import Invalid, PackInvalid, ProRequired
from matches.tournaments import access
from matches.tournaments.models import DealtPack, Format, Tournament, new_seed
from matches.tournaments.payments import hand_over_cards

MAX_CARDS_A_SEAT = 600
MAX_DRAFTED_A_SEAT = 150
NO_PITY = {"dry": 0, "has_hit": True}


def packs_to_host(game: Game) -> QuerySet[PackType]:
    """Return the pack types that an event may open. Not even a member's preview has unreleased ones."""
    return game.pack_types.filter(visibility=Visibility.RELEASED)


def pack_ids(game: Game, slugs: Sequence[str], field: str) -> list[int]:
    """Return the id of each pack type, which outlives a change of its slug."""
    found = dict(packs_to_host(game).filter(slug__in=slugs).values_list("slug", "pk"))
    if unknown := [slug for slug in slugs if slug not in found]:
        raise Invalid(_("This game has no pack “%s”.") % unknown[0], field)
    return [found[slug] for slug in slugs]


def pack_types(game: Game, ids: Iterable[int]) -> list[PackType]:
    """Return these pack types for display, deleted ones too, cached by revision."""
    return [_pack_types(game.pk, game.revision)[pk] for pk in ids]


@kept
def _pack_types(game_id: int, revision: str) -> dict[int, PackType]:
    with previewing():  # an event goes on naming a pack that its creator has since held back
        return PackType.with_retired.filter(game_id=game_id).in_bulk()


def require_dealable(tournament: Tournament) -> list[PackType]:
    """Return the type of every pack that a seat gets, or refuse. It comes before any payment and any deal."""
    if not (tournament.keep or tournament.entry or tournament.game.owner.is_pro):
        raise ProRequired(_("Free events open packs only while the game's owner has an active Pro plan."))
    ids = [*tournament.packs, *tournament.weekly_packs * (tournament.weeks - 1)]
    found = packs_to_host(tournament.game).in_bulk(ids)
    if set(ids) - set(found):
        raise PackInvalid(_("One of this event's packs is no longer in the game."))
    for pack in found.values():
        if not pack.recipe_digest:
            facts = {"name": pack.name, "problem": pack.problem}
            raise PackInvalid(_("“%(name)s” cannot be opened: %(problem)s") % facts, pack=pack.slug)
    packs = [found[pk] for pk in ids]
    most = MAX_DRAFTED_A_SEAT if tournament.format == Format.DRAFT else MAX_CARDS_A_SEAT
    if most_cards(packs) > most:
        raise Invalid(_("Those packs hold over %d cards for each seat, which is too many.") % most, "packs")
    return packs


def most_cards(packs: Iterable[PackType]) -> int:
    return sum(pack.size or 0 for pack in packs)


def deal(tournament: Tournament, seats: Iterable[int], packs: Sequence[int]) -> dict[int, list[DealtPack]]:
    """Open these packs for each seat, by the recipes of the event's start, and store them."""

    def one(seat: int, pack: int) -> DealtPack:
        seed, recipe = new_seed(), StoredRecipe.load(tournament.recipes[str(pack)])
        opened = replay(recipe, seed, "", {"pity": [NO_PITY] * len(recipe.pity), "owned": {}})
        return DealtPack(
            tournament=tournament,
            seat=seat,
            week=tournament.week,
            pack_type_id=pack,
            recipe_digest=tournament.recipes[str(pack)],
            secret_seed=seed,
            state=opened.state,
            cards=[card.to_json() for card in opened.cards],
        )

    dealt = {seat: [one(seat, pack) for pack in packs] for seat in seats}
    DealtPack.objects.bulk_create(pack for own in dealt.values() for pack in own)
    return dealt


def deal_sealed(tournament: Tournament, packs: Sequence[int]) -> None:
    """Add these packs to each player's pool. One who dropped gets them only if they are theirs to keep."""
    entrants = [each for each in access.entrants_of(tournament) if tournament.keep or not each.dropped]
    dealt = deal(tournament, [entrant.seat for entrant in entrants], packs)
    cards = {entrant: [code for pack in dealt[entrant.seat] for code in pack.codes] for entrant in entrants}
    for entrant, codes in cards.items():
        entrant.pool += codes
        entrant.save(update_fields=["pool"])
    hand_over_cards(tournament, cards)


def add_weekly_packs(tournament: Tournament, *, all_that_remain: bool = False) -> None:
    """Deal a locked league the packs of each week that has begun."""
    while (due := tournament.next_packs_at) and (all_that_remain or due <= timezone.now()):
        tournament.week += 1
        deal_sealed(tournament, tournament.weekly_packs)
        access.save(tournament)
        title = _("%(event)s: the packs of week %(week)d") % {"event": tournament, "week": tournament.week}
        for entrant in access.entrants_of(tournament):
            if not entrant.dropped:
                notify(entrant.wallet, title, link=tournament.get_absolute_url())


def packs_seen_by(tournament: Tournament, wallet: Wallet | None) -> QuerySet[DealtPack]:
    """Return the packs that a player may look into: their own sealed ones, or all of a draft that is over."""
    packs, entrant = tournament.dealt_packs.select_related("pack_type"), access.entrant_of(tournament, wallet)
    if entrant is None or not entrant.pool:
        return packs.none()
    return packs if tournament.format == Format.DRAFT else packs.filter(seat=entrant.seat)


def receipt_of(pack: DealtPack, signer: Signer | None = None) -> dict[str, Any]:
    """Write the receipt from which anyone can deal the pack again."""
    about = {
        "game": pack.tournament.game.slug,
        "pack": pack.pack_type.slug,
        "tournament": str(pack.tournament_id),
        "seat": pack.seat + 1,
        "opened_at": pack.dealt_at.astimezone(UTC).isoformat(),
    }
    return build_receipt(
        about,
        server_seed=pack.secret_seed,
        client_seed="",
        recipe=StoredRecipe.objects.get(digest=pack.recipe_digest).body,
        state=pack.state,
        cards=pack.cards,
        signer=signer,
    )
