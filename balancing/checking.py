"""The check before publishing: what would disappoint players, or let them print money."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from math import prod
from typing import Literal

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from balancing.exchanges import Exchange, Step, profitable_cycles
from balancing.refunds import Payback, payback
from boosters.wording import figure
from collecting.display import CardFace, GameCards, game_cards
from collecting.models import MAIN, Box, Currency, Game, PackType
from collecting.odds.published import current_odds, recipe_in_force
from guards.features import feature_modules
from shop.trading.funnelling import funnelled_goods
from shop.trading.policy import rules_of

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

    @property
    def on_sale(self) -> list[PackType | Box]:
        products: list[PackType | Box] = [*self.packs, *self.boxes]
        return [product for product in products if product.on_sale]

    @cached_property
    def currency_names(self) -> dict[str, str]:
        """Return the currencies' names by code, from no cache, since an import asks inside its edit."""
        return {MAIN: self.game.currency} | dict(
            Currency.with_retired.filter(game=self.game).values_list("code", "name")
        )

    @cached_property
    def paybacks(self) -> list[tuple[PackType | Box, Payback]]:
        """Pair each pack and box on sale with what its cards refund."""
        found = []
        for product in self.on_sale:
            pack, count = (product.pack, product.count) if isinstance(product, Box) else (product, 1)
            back = payback(recipe_in_force(pack), current_odds(pack))
            found.append((product, Payback(count * back.certain, count * back.expected)))
        return found

    @cached_property
    def exchanges(self) -> list[Exchange]:
        """List the packs and boxes that refund another currency than they cost, and what features add."""
        craft = self.game.craft_currency
        found = [
            Exchange(product.name, product.currency, product.cost or 0, {craft: back.expected})
            for product, back in self.paybacks
            if product.currency != craft
        ]
        for module in feature_modules("exchanges"):
            if hasattr(module, "exchanges_in"):
                found += module.exchanges_in(self.game)
        return found


def check_game(game: Game) -> dict[str, list[Finding]]:
    """Run every check, and return the findings under each one's title: none where it passed."""
    stock = _Stock(game, list(game.pack_types.all()), list(game.boxes.select_related("pack")))
    checks = [*_CHECKS, *(_TRADING_CHECKS if rules_of(game).enabled else [])]
    return {str(title): list(check(stock)) for title, check in checks}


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
    game, names = stock.game, stock.currency_names
    for product, back in stock.paybacks:
        cost = product.cost or 0
        if cost and product.currency != game.craft_currency:
            continue  # it changes one currency into another, which is a loop only with a way back
        facts = {"name": product.name, "cost": cost, "currency": names[game.craft_currency]}
        if back.certain > cost:
            detail = _("%(name)s costs %(cost)d %(currency)s, and its cards always refund at least %(back)d.")
            yield _about(product, "certain_loop", "error", detail % {**facts, "back": back.certain})
        elif back.expected > cost * (1 + 1e-9):
            detail = _("%(name)s costs %(cost)d %(currency)s, and its cards refund %(back)s on average.")
            yield _about(product, "expected_loop", "error", detail % {**facts, "back": figure(back.expected)})
    for rarity in game.rarities.all():
        if rarity.craft_cost is not None and rarity.craft_cost < rarity.refund:
            detail = _(
                "Crafting one %(rarity)s card costs %(cost)d %(currency)s, and scrapping it pays %(refund)d."
            )
            facts = {"rarity": rarity.name, "cost": rarity.craft_cost, "refund": rarity.refund}
            yield Finding("craft_loop", "error", detail % {**facts, "currency": names[game.craft_currency]})
    for cycle in profitable_cycles(stock.exchanges):
        yield Finding("currency_loop", "error", _describe_cycle(cycle, names))


def _describe_cycle(cycle: list[Step], names: dict[str, str]) -> str:
    steps = [
        _("%(name)s turns %(cost)d %(paid)s into %(amount)s %(given)s")
        % {
            "name": step.exchange.name,
            "cost": step.exchange.cost,
            "paid": names[step.exchange.currency],
            "amount": figure(step.exchange.gives[step.to]),
            "given": names[step.to],
        }
        for step in cycle
    ]
    return _("%(route)s multiplies a balance by %(gain)s on average: %(steps)s.") % {
        "route": " → ".join(names[code] for code in [cycle[-1].to, *(step.to for step in cycle)]),
        "gain": figure(prod(step.rate for step in cycle)),
        "steps": "; ".join(steps),
    }


def _about(product: PackType | Box, code: str, severity: Severity, detail: str) -> Finding:
    if isinstance(product, Box):
        return Finding(code, severity, detail, box=product.slug)
    return Finding(code, severity, detail, product.slug)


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
    prices = [each.cost or 0 for each in stock.on_sale]
    rewards = game.win_vs_ai, game.win_vs_players, game.lose_vs_ai, game.lose_vs_players
    if not prices:
        yield Finding(
            "empty_shop", "warning", _("Nothing is on sale, so players get packs only by your grants.")
        )
    elif min(prices) and (not any(rewards) or game.daily_reward_cap == 0):
        detail = _("Matches pay nothing, so players have only their starting balance and your grants.")
        yield Finding("no_income", "warning", detail)
    earned = {MAIN, *(code for each in stock.exchanges for code, amount in each.gives.items() if amount)}
    for product in stock.on_sale:
        if product.cost and product.currency not in earned:
            detail = _("%(name)s costs %(currency)s, which players get only by your grants.")
            facts = {"name": product.name, "currency": stock.currency_names[product.currency]}
            yield _about(product, "unearned_currency", "warning", detail % facts)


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
    for product in stock.on_sale:
        if product.cost == 0:
            yield _about(product, "free_pack", "warning", free % product.name)


def _nothing_to_funnel(stock: _Stock) -> Iterator[Finding]:
    if sources := funnelled_goods(stock.game):
        detail = _(
            "A new account can trade at once, so one person can sign up again and again and pass on: %s. "
            "Under Trading, have newcomers wait some days or matches."
        )
        yield Finding("funnelling", "warning", detail % "; ".join(sources))


_CHECKS: list[tuple[object, Callable[[_Stock], Iterator[Finding]]]] = [
    (gettext_lazy("Every pack opens as designed"), _packs_open),
    (gettext_lazy("Nobody can print money"), _no_money_loops),
    (gettext_lazy("Nobody can farm without end"), _income_has_limits),
    (gettext_lazy("Every card can drop"), _cards_drop),
    (gettext_lazy("Every rarity has cards"), _rarities_have_cards),
    (gettext_lazy("Players can earn and buy"), _players_can_buy),
]
_TRADING_CHECKS = [(gettext_lazy("Fresh accounts have nothing to hand over"), _nothing_to_funnel)]
