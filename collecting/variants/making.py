"""Makes a variant of every card of a set at once."""

from dataclasses import dataclass
from decimal import Decimal
from itertools import count

from django.db.models import Max
from django.utils.text import slugify
from django.utils.translation import gettext as _

from collecting.editing import Edit
from collecting.editing.cards import save_cards
from collecting.editing.variants import inherit
from collecting.gamefile.history import recorded
from collecting.models import Card, PackType
from guards.refusals import Invalid


@dataclass(frozen=True)
class Made:
    cards: int
    packs: list[str]  # the slugs of those that were given the chance


def make_variants(
    edit: Edit,
    set_name: str = "",
    variant: str = "Foil",
    finish: str = "foil",
    price_factor: int = 1,
    max_copies: int | None = None,
    chance: Decimal | None = None,
) -> Made:
    """Give each card of the set, or of the game, such a variant if it has none. The log can undo it.

    `price_factor` multiplies the refund and the craft cost. With `chance`, a percentage, every pack that
    deals one of these cards upgrades to the variant, unless it has a chance for it already.
    """
    stored = list(Card.with_retired.filter(game=edit.game).select_related("rarity"))
    bases = [
        card
        for card in stored
        if set_name in ("", card.set)
        and card.kind == Card.Kind.CARD
        and not (card.retired or card.variant_of_id)
    ]
    if not bases:
        detail = (
            _("The game has no cards in a set “%s”.") % set_name if set_name else _("The game has no cards.")
        )
        raise Invalid(detail, "set")
    # A live one comes last, and so wins. A deleted one is brought back, for the players who hold it.
    alike = sorted((card for card in stored if card.variant == variant), key=lambda card: not card.retired)
    existing, taken = {card.variant_of_id: card for card in alike}, {card.code for card in stored}
    positions = count(Card.with_retired.filter(game=edit.game).aggregate(last=Max("position"))["last"] + 1)
    cards = []
    for base in bases:
        card = existing.get(base.pk) or Card(code=_free_code(base, variant, taken), position=next(positions))
        if card.pk is None or card.retired:
            inherit(card, base)
            card.variant_of, card.variant = base, variant
            card.finish, card.max_copies = finish or base.finish, max_copies or base.max_copies
            _multiply_prices(card, base, price_factor)
            cards.append(card)
    summary = _("Made “%(variant)s” variants of %(count)d cards") % {"variant": variant, "count": len(cards)}
    with recorded(edit, summary):
        save_cards(edit, cards)
        packs = _upgrade_in_packs(edit, {base.code for base in bases}, variant, chance) if chance else []
    return Made(len(cards), [pack.slug for pack in packs])


def _free_code(base: Card, variant: str, taken: set[str]) -> str:
    stem = f"{base.code[:70]}-{slugify(variant)[:20] or 'variant'}"
    code = next(each for n in count(1) if (each := stem if n == 1 else f"{stem}-{n}") not in taken)
    taken.add(code)
    return code


def _multiply_prices(card: Card, base: Card, factor: int) -> None:
    for name in ("refund", "craft_cost") if factor != 1 else ():
        own = getattr(base, name)
        if price := getattr(base.rarity, name) if own is None else own:
            setattr(card, name, price * factor)


def _upgrade_in_packs(edit: Edit, codes: set[str], variant: str, chance: Decimal) -> list[PackType]:
    packs = [
        pack
        for pack in edit.game.pack_types.all()
        if pack.recipe and variant not in pack.composed.variants and not codes.isdisjoint(pack.recipe.codes)
    ]
    for pack in packs:
        pack.composition = pack.composition | {"variants": pack.composed.variants | {variant: chance}}
        edit.save(pack)
    return packs
