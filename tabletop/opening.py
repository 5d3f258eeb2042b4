"""Opening a pack or a box on a table: rolled once, stored in the table, and shown to everyone."""

import secrets
from typing import Any, cast

from django.utils.translation import gettext as _

from boosters.opening import sample
from boosters.recipe import Recipe
from boosters.wording import size_phrase, tier_amounts
from collecting.models import Box, PackType
from guards.refusals import AlreadyOpened, PackInvalid, ProRequired
from live.publishing import publish
from tabletop.layout import CARD, PACK, Size, lay_out
from tabletop.models import Piece, Seat
from tabletop.placing import find_piece, spots_taken
from tabletop.snapshots import describe, looks_of, player
from tabletop.turns import turn


def open_pack(by: Seat, piece_id: int) -> Piece:
    with turn(by) as table:
        pack = find_piece(table, piece_id, "pack")
        if not table.game.owner.is_pro:
            raise ProRequired(_("Packs open at a table only while the game's owner has an active Pro plan."))
        if pack.opened:
            raise AlreadyOpened(_("That pack has already been opened."))
        recipe = _recipe_in(pack)
        colours = {tier.name: tier.colour for tier in recipe.tiers}
        pack.dealt = [
            {
                "code": code,
                "name": name,
                "rarity": rarity,
                "tier": tier,
                "reveal": reveal,
                "colour": colours[tier],
            }
            for code, name, rarity, tier, reveal, *_marks in sample(recipe, secrets.token_bytes(32))
        ]
        cards = [Piece(kind="card", dealt=[card], dealt_at=table.active_at) for card in pack.dealt]
        _spill(by, pack, cards, CARD)
    return pack


def open_box(by: Seat, piece_id: int) -> list[Piece]:
    """Lay out a box's packs. It needs no Pro plan, because nothing is rolled."""
    with turn(by) as table:
        piece = find_piece(table, piece_id, "box")
        if piece.opened:
            raise AlreadyOpened(_("That box has already been opened."))
        box = cast(Box, piece.box)
        packs = [Piece(kind="pack", pack_type=box.pack) for _pack in range(box.count)]
        _spill(by, piece, packs, PACK)
    return packs


def odds_of(piece: Piece) -> dict[str, Any]:
    """Describe the odds of a pack, or of each pack in a box."""
    recipe = _recipe_in(piece)
    amounts = zip(recipe.tiers, tier_amounts(recipe), strict=True)
    tiers = [{"name": tier.name, "colour": tier.colour, "amount": amount} for tier, amount in amounts]
    return {"size": size_phrase(recipe), "tiers": tiers}


def _recipe_in(piece: Piece) -> Recipe:
    pack_type = piece.box.pack if piece.box else cast(PackType, piece.pack_type)
    if pack_type.recipe is None:
        raise PackInvalid(_("This pack cannot be opened: %s") % pack_type.problem)
    return pack_type.recipe


def _spill(by: Seat, wrapper: Piece, contents: list[Piece], size: Size) -> None:
    table = by.table
    taken = spots_taken(table, adding=len(contents))
    spot, spots = lay_out(taken.pop(wrapper.pk), size, len(contents), list(taken.values()))
    for piece, place in zip([wrapper, *contents], [spot, *spots], strict=True):
        piece.table, piece.x, piece.y, piece.layer = table, place.x, place.y, table.moves
    wrapper.opened, wrapper.face_down = True, False
    wrapper.save()
    Piece.objects.bulk_create(contents)
    news = {"piece": describe(wrapper), "pieces": [describe(piece) for piece in contents]}
    publish(table.channel, "opened", {**news, "looks": looks_of(table, contents), "by": player(by)})
