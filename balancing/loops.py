"""Finds the ways in which a player can end up with more currency than they began with, and names them."""

from collections.abc import Iterator, Sequence
from math import prod
from typing import Any, NamedTuple

from django.db.models import F, Min
from django.db.models.functions import Coalesce
from django.utils.translation import gettext as _

from balancing.exchanges import Exchange, Step, profitable_cycles, profitable_mix
from balancing.findings import Finding, about
from balancing.refunds import Payback
from balancing.stock import Stock, goods_of, is_on_at
from boosters.wording import figure
from guards.features import feature_modules
from shop.offers.models import Offer
from shop.offers.terms import Product
from shop.quests.models import Goal, Quest

MOST_CARDS_NAMED = 8


class Way(NamedTuple):
    """An exchange, with the part of the game that it comes from."""

    exchange: Exchange
    part: Product | Quest | None = None


def loops_in(stock: Stock) -> Iterator[Finding]:
    """Report each product that pays for itself, each such craft, and each gaining round of exchanges."""
    ways, alone = [], []
    for product in stock.products:
        if product.limit == {"count": 1} or product.stock == 1:
            continue  # what can be had only once is a gift
        worth = stock.worth(goods_of(product))
        if finding := _pays_for_itself(stock, product, worth):
            alone.append(finding)
        elif product.cost:
            gives = {code: back.expected for code, back in worth.items()}
            limited = bool(product.limit or product.stock)
            ways.append(Way(Exchange(product.name, product.currency, product.cost, gives, limited), product))
    yield from alone
    yield from _craft_loops(stock)
    ways += [way for quest in stock.quests if quest.per for way in _ways_to_do(stock, quest, ways)]
    yield from _rounds(stock, [*ways, *map(Way, added_exchanges(stock))])


def added_exchanges(stock: Stock) -> list[Exchange]:
    """List the exchanges that features declare in a module named `exchanges.py`."""
    modules = [module for module in feature_modules("exchanges") if hasattr(module, "exchanges_in")]
    return [exchange for module in modules for exchange in module.exchanges_in(stock.game)]


def _pays_for_itself(stock: Stock, product: Product, worth: dict[str, Payback]) -> Finding | None:
    cost, limited = product.cost or 0, bool(product.limit or product.stock)
    if limited and not cost:
        return None  # a daily pack is income, as its creator meant
    code = product.currency if cost else next(iter(worth), product.currency)
    back, is_offer = worth.get(code, Payback(0, 0)), isinstance(product, Offer)
    facts = {"name": product.name, "cost": cost, "currency": stock.currency_names[code]}
    if back.certain > cost:
        kind, facts["back"] = "certain_loop", back.certain
        detail = (
            _("%(name)s costs %(cost)d %(currency)s, and its goods always pay back at least %(back)d.")
            if is_offer
            else _("%(name)s costs %(cost)d %(currency)s, and its cards always refund at least %(back)d.")
        )
    elif back.expected > cost * (1 + 1e-9):
        kind, facts["back"] = "expected_loop", figure(back.expected)
        detail = (
            _("%(name)s costs %(cost)d %(currency)s, and its goods pay back %(back)s on average.")
            if is_offer
            else _("%(name)s costs %(cost)d %(currency)s, and its cards refund %(back)s on average.")
        )
    else:
        return None
    if limited:
        return about(product, "limited_loop", "warning", f"{detail % facts} {_bound(product)}")
    return about(product, kind, "error", detail % facts)


def _bound(part: Product | Quest) -> str:
    """Say what keeps a loop through this product or quest from running without end."""
    limit: Any = {"count": 1, "per": part.per} if isinstance(part, Quest) else part.limit
    if limit is None:
        return _("Only the stock of %s ends it.") % part.name
    return {
        "day": _("It is held to %(count)d a day for each player by %(name)s."),
        "week": _("It is held to %(count)d a week for each player by %(name)s."),
        None: _("It is held to %(count)d for each player by %(name)s."),
    }[limit.get("per")] % {"count": limit["count"], "name": part.name}


def _craft_loops(stock: Stock) -> Iterator[Finding]:
    game = stock.game
    cheap = [
        (_("one %s card") % rarity.name, rarity.craft_cost, rarity.refund)
        for rarity in game.rarities.filter(craft_cost__lt=F("refund"))
    ]
    own_prices = game.cards.exclude(craft_cost=None, refund=None).annotate(
        costs=Coalesce("craft_cost", "rarity__craft_cost"), pays=Coalesce("refund", "rarity__refund")
    )
    cheap += own_prices.filter(costs__lt=F("pays")).values_list("name", "costs", "pays")[:MOST_CARDS_NAMED]
    detail = _("Crafting %(card)s costs %(cost)d %(currency)s, and scrapping it pays %(refund)d.")
    for card, cost, refund in cheap:
        facts = {"card": card, "cost": cost, "refund": refund}
        currency = stock.currency_names[game.craft_currency]
        yield Finding("craft_loop", "error", detail % {**facts, "currency": currency})


def _ways_to_do(stock: Stock, quest: Quest, ways: Sequence[Way]) -> Iterator[Way]:
    """Yield the ways to buy a quest's reward: by opening its packs, or by crafting its cards."""
    craft, prices = stock.game.craft_currency, []
    if quest.goal == Goal.OPEN_PACKS:
        for exchange, part in ways:
            packs = stock.unpack(goods_of(part)).packs.total() if part else 0
            if packs and not exchange.limited and _overlap(quest, part):
                prices.append((exchange, -(-quest.count // packs)))
    elif quest.goal == Goal.CRAFT_CARDS:
        narrowed = {key: name for key, name in (("set", quest.set), ("rarity__name", quest.rarity)) if name}
        cost, refund = Coalesce("craft_cost", "rarity__craft_cost"), Coalesce("refund", "rarity__refund")
        cards = stock.game.cards.filter(**narrowed).annotate(costs=cost, pays=refund).exclude(costs=None)
        for pays, costs in cards.order_by().values_list("pays").annotate(least=Min("costs")):
            prices.append((Exchange(_("crafting"), craft, costs, {craft: pays}), quest.count))
    reward = {code: back.expected for code, back in stock.worth(quest.goods).items()}
    for each, times in prices:
        name = _("The quest %(quest)s, done with %(means)s,") % {"quest": quest.name, "means": each.name}
        gives = {
            code: reward.get(code, 0) + times * each.gives.get(code, 0) for code in {**reward, **each.gives}
        }
        yield Way(Exchange(name, each.currency, times * each.cost, gives, limited=True), quest)


def _overlap(*parts: Product | Quest | None) -> bool:
    starts = [part.starts_at for part in parts if part and part.starts_at]
    return not starts or all(is_on_at(part, max(starts)) for part in parts if part)


def _rounds(stock: Stock, ways: Sequence[Way]) -> Iterator[Finding]:
    """Look for gaining rounds now, and on each later date at which a further way opens."""
    ways = [way for way in ways if way.exchange.cost and way.exchange.gives]
    starts = {way.part.starts_at for way in ways if way.part and way.part.starts_at}
    seen: set[frozenset[object]] = set()
    for moment in sorted({stock.now, *(each for each in starts if each > stock.now)}):
        open_then = [way for way in ways if way.part is None or is_on_at(way.part, moment)]
        found = list(_gaining(stock, [way for way in open_then if not way.exchange.limited]))
        for members, detail in found or _gaining(stock, open_then):
            if (key := frozenset(way.part or way.exchange.name for way in members)) in seen:
                continue
            seen.add(key)
            if moment > stock.now:
                detail += " " + _("It opens on %s.") % moment.astimezone(stock.game.zone).date()
            if found:
                yield about(members[0].part, "currency_loop", "error", detail)
            else:
                part = next((way.part for way in members if way.exchange.limited), None)
                yield about(part, "limited_loop", "warning", f"{detail} {_bound(part)}" if part else detail)


def _gaining(stock: Stock, ways: Sequence[Way]) -> Iterator[tuple[list[Way], str]]:
    """Yield each gaining round among these ways, whatever their limits, with the sentence that names it."""
    exchanges = [way.exchange._replace(limited=False) for way in ways]
    way_of = {id(exchange): way for exchange, way in zip(exchanges, ways, strict=True)}
    cycles = list(profitable_cycles(exchanges))
    for cycle in cycles:
        yield [way_of[id(step.exchange)] for step in cycle], _describe_cycle(cycle, stock.currency_names)
    if not cycles and (mix := profitable_mix(exchanges)):
        steps = "; ".join(_describe(each, list(each.gives), stock.currency_names) for each in mix)
        yield [way_of[id(each)] for each in mix], _("Currency grows without loss on average: %s.") % steps


def _describe(exchange: Exchange, codes: Sequence[str], names: dict[str, str]) -> str:
    return _("%(name)s turns %(cost)d %(paid)s into %(given)s") % {
        "name": exchange.name,
        "cost": exchange.cost,
        "paid": names[exchange.currency],
        "given": " + ".join(f"{figure(exchange.gives[code])} {names[code]}" for code in codes),
    }


def _describe_cycle(cycle: list[Step], names: dict[str, str]) -> str:
    return _("%(route)s multiplies a balance by %(gain)s on average: %(steps)s.") % {
        "route": " → ".join(names[code] for code in [cycle[-1].to, *(step.to for step in cycle)]),
        "gain": figure(prod(step.rate for step in cycle)),
        "steps": "; ".join(_describe(step.exchange, [step.to], names) for step in cycle),
    }
