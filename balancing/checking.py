"""The check before publishing: what would disappoint players, or let them print money."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Literal

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from balancing.refunds import payback
from boosters.wording import figure
from collecting.display import CardFace, GameCards, game_cards
from collecting.models import Box, Game, PackType
from collecting.odds.published import current_odds, recipe_in_force

Severity = Literal["error", "warning"]
NAMES_SHOWN = 8


@dataclass(frozen=True)
class Finding:
    code: str
    severity: Severity
    detail: str
    pack: str | None = None  # slugs, of what to mend
    box: str | None = None
    cards: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class _Stock:
    game: Game
    packs: list[PackType]
    boxes: list[Box]

    @property
    def shown(self) -> GameCards:
        return game_cards(self.game)

    @property
    def working(self) -> list[PackType]:
        return [pack for pack in self.packs if pack.recipe_digest]


def check_game(game: Game) -> dict[str, list[Finding]]:
    """Run every check, and return the findings under each one's title: none where it passed."""
    stock = _Stock(game, list(game.pack_types.all()), list(game.boxes.select_related("pack")))
    return {str(title): list(check(stock)) for title, check in _CHECKS}


def money_loops(game: Game) -> list[Finding]:
    """Find the ways in which a player can end up with more currency than they began with."""
    stock = _Stock(game, list(game.pack_types.all()), list(game.boxes.select_related("pack")))
    return list(_no_money_loops(stock))


def _packs_open(stock: _Stock) -> Iterator[Finding]:
    for pack in stock.packs:
        if pack.recipe is None:
            yield Finding("broken_pack", "error", pack.problem, pack.slug)
            continue
        for warning in pack.recipe.warnings:
            yield Finding("pack_warning", "warning", f"{pack.name}: {warning}", pack.slug)
        if detail := _lack_of_room(stock.game, pack.name, pack.recipe.max_size):
            yield Finding("no_room", "error", detail, pack.slug)
    for box in stock.boxes:
        if detail := _lack_of_room(stock.game, box.name, box.count):
            yield Finding("no_room", "error", detail, box=box.slug)


def _lack_of_room(game: Game, name: str, holds: int) -> str:
    if game.inventory_slots is None or game.inventory_slots > holds:
        return ""
    detail = _("%(name)s needs %(needed)d inventory slots, its own included, but players have %(slots)d.")
    return detail % {"name": name, "needed": holds + 1, "slots": game.inventory_slots}


def _no_money_loops(stock: _Stock) -> Iterator[Finding]:
    for pack in stock.working:
        if pack.cost is not None and (loop := _loop(stock.game, pack, pack.name, pack.cost, 1)):
            yield Finding(loop[0], "error", loop[1], pack.slug)
    for box in stock.boxes:
        if box.on_sale and (loop := _loop(stock.game, box.pack, box.name, box.cost or 0, box.count)):
            yield Finding(loop[0], "error", loop[1], box=box.slug)
    for rarity in stock.game.rarities.all():
        if rarity.craft_cost is not None and rarity.craft_cost < rarity.refund:
            detail = _(
                "Crafting one %(rarity)s card costs %(cost)d %(currency)s, and scrapping it pays %(refund)d."
            )
            facts = {"rarity": rarity.name, "cost": rarity.craft_cost, "refund": rarity.refund}
            yield Finding("craft_loop", "error", detail % {**facts, "currency": stock.game.currency})


def _loop(game: Game, pack: PackType, name: str, cost: int, packs: int) -> tuple[str, str] | None:
    back = payback(recipe_in_force(pack), current_odds(pack))
    facts = {"name": name, "cost": cost, "currency": game.currency}
    if packs * back.certain > cost:
        detail = _("%(name)s costs %(cost)d %(currency)s, and its cards always refund at least %(back)d.")
        return "certain_loop", detail % {**facts, "back": packs * back.certain}
    if packs * back.expected > cost * (1 + 1e-9):
        detail = _("%(name)s costs %(cost)d %(currency)s, and its cards refund %(back)s on average.")
        return "expected_loop", detail % {**facts, "back": figure(packs * back.expected)}
    return None


def _cards_drop(stock: _Stock) -> Iterator[Finding]:
    cards = [face for face in stock.shown.cards if face.kind != "token"]
    if not cards:
        yield Finding("no_cards", "error", _("The game has no cards yet."))
    boxed = {box.pack_id for box in stock.boxes if box.on_sale}
    dropped: set[str] = set()
    sold: set[str] = set()
    for pack in stock.working:
        odds = current_odds(pack)
        codes = {*(card["code"] for card in odds["cards"]), *odds["pity_only"]}
        dropped |= codes
        sold |= codes if pack.on_sale or pack.pk in boxed else set()
    if lost := [face for face in cards if face.code not in dropped]:
        detail = ngettext(
            "No pack can drop %(count)d card: %(names)s.",
            "No pack can drop %(count)d cards: %(names)s.",
            len(lost),
        )
        yield _about_cards("undroppable_cards", detail, lost)
    if gifts := [face for face in cards if face.code in dropped and face.code not in sold]:
        detail = ngettext(
            "%(count)d card drops only from packs that are not sold: %(names)s.",
            "%(count)d cards drop only from packs that are not sold: %(names)s.",
            len(gifts),
        )
        yield _about_cards("unsold_cards", detail, gifts)


def _about_cards(code: str, detail: str, faces: Sequence[CardFace]) -> Finding:
    names = ", ".join(face.name for face in faces[:NAMES_SHOWN])
    if len(faces) > NAMES_SHOWN:
        names = _("%(names)s and %(more)d more") % {"names": names, "more": len(faces) - NAMES_SHOWN}
    return Finding(
        code, "warning", detail % {"count": len(faces), "names": names}, cards=[f.code for f in faces]
    )


def _rarities_have_cards(stock: _Stock) -> Iterator[Finding]:
    used = {face.rarity.name for face in stock.shown.cards}
    for rarity in stock.shown.rarities:
        if rarity.name not in used:
            yield Finding("empty_rarity", "warning", _("The rarity %s has no cards.") % rarity.name)


def _players_can_buy(stock: _Stock) -> Iterator[Finding]:
    game = stock.game
    products: list[PackType | Box] = [*stock.packs, *stock.boxes]
    prices = [each.cost or 0 for each in products if each.on_sale]
    rewards = game.win_vs_ai, game.win_vs_players, game.lose_vs_ai, game.lose_vs_players
    if not prices:
        yield Finding(
            "empty_shop", "warning", _("Nothing is on sale, so players get packs only by your grants.")
        )
    elif min(prices) and (not any(rewards) or game.daily_reward_cap == 0):
        detail = _("Matches pay nothing, so players have only their starting balance and your grants.")
        yield Finding("no_income", "warning", detail)


def _income_has_limits(stock: _Stock) -> Iterator[Finding]:
    game = stock.game
    best = max(game.win_vs_ai, game.win_vs_players, game.lose_vs_ai, game.lose_vs_players)
    if best and game.daily_reward_cap is None:
        detail = _(
            "Income is unlimited: a match pays up to %(best)d %(currency)s and there is no daily cap, "
            "so a script, or two accounts playing each other, can earn without end."
        )
        yield Finding("unlimited_income", "warning", detail % {"best": best, "currency": game.currency})
    free = _("%s is free and has no limit, so a player can take as many as they like.")
    for pack in stock.packs:
        if pack.on_sale and pack.cost == 0:
            yield Finding("free_pack", "warning", free % pack.name, pack.slug)
    for box in stock.boxes:
        if box.on_sale and box.cost == 0:
            yield Finding("free_pack", "warning", free % box.name, box=box.slug)


_CHECKS: list[tuple[object, Callable[[_Stock], Iterator[Finding]]]] = [
    (gettext_lazy("Every pack opens as designed"), _packs_open),
    (gettext_lazy("Nobody can print money"), _no_money_loops),
    (gettext_lazy("Nobody can farm without end"), _income_has_limits),
    (gettext_lazy("Every card can drop"), _cards_drop),
    (gettext_lazy("Every rarity has cards"), _rarities_have_cards),
    (gettext_lazy("Players can earn and buy"), _players_can_buy),
]
