"""The check before publishing: what would disappoint players, or let them print money."""

from collections.abc import Callable, Iterator, Sequence

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from balancing.findings import Finding as Finding
from balancing.findings import Severity as Severity
from balancing.findings import about
from balancing.loops import added_exchanges, loops_in
from balancing.stock import Stock, goods_of
from collecting.display import CardFace, game_cards
from collecting.models import MAIN, Game
from collecting.odds.published import current_odds
from shop.offers.models import Offer
from shop.trading.funnelling import funnelled_goods
from shop.trading.policy import rules_of

NAMES_SHOWN = 8


def check_game(game: Game) -> dict[str, list[Finding]]:
    """Run every check, and return the findings under each one's title: none where it passed."""
    stock = Stock(game)
    checks = [*_CHECKS, *(_GOODS_CHECKS if stock.problems or game.welcome else [])]
    checks += _TRADING_CHECKS if rules_of(game).enabled else []
    return {str(title): list(check(stock)) for title, check in checks}


def money_loops(game: Game) -> list[Finding]:
    """Find the ways in which a player can end up with more currency than they began with."""
    return list(loops_in(Stock(game)))


def _packs_open(stock: Stock) -> Iterator[Finding]:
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


def _goods_are_there(stock: Stock) -> Iterator[Finding]:
    for part, problem in stock.problems.items():
        facts = {"name": part.name, "problem": problem}
        if problem and isinstance(part, Offer):
            yield about(part, "broken_offer", "error", _("%(name)s is off sale. %(problem)s") % facts)
        elif problem:
            yield about(part, "broken_quest", "error", _("%(name)s is not shown. %(problem)s") % facts)
        elif isinstance(part, Offer) and part not in stock.products:
            detail = _("%(name)s holds a pack that cannot be opened, so nobody can buy it.")
            yield about(part, "broken_offer", "error", detail % facts)
    if stock.welcome != stock.game.welcome:
        detail = _("The welcome gift names something that was deleted, and arrives without it.")
        yield Finding("broken_welcome", "warning", detail)


def _cards_drop(stock: Stock) -> Iterator[Finding]:
    cards = [face for face in game_cards(stock.game).cards if face.kind != "token"]
    if not cards:
        yield Finding("no_cards", "error", _("The game has no cards yet."))
    every = [stock.welcome, *map(goods_of, stock.products), *map(goods_of, stock.quests)]
    contents = [stock.unpack(goods) for goods in every]
    within_reach = {slug for each in contents for slug in each.packs}
    dropped = {code for each in contents for code in each.cards}
    sold = set(dropped)
    for pack in stock.working:
        odds = current_odds(pack)
        codes = {*(card["code"] for card in odds["cards"]), *odds["pity_only"]}
        dropped |= codes
        sold |= codes if pack.slug in within_reach else set()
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


def _rarities_have_cards(stock: Stock) -> Iterator[Finding]:
    used = {face.rarity.name for face in game_cards(stock.game).cards}
    for rarity in game_cards(stock.game).rarities:
        if rarity.name not in used:
            yield Finding("empty_rarity", "warning", _("The rarity %s has no cards.") % rarity.name)


def _players_can_buy(stock: Stock) -> Iterator[Finding]:
    game = stock.game
    rewards = game.win_vs_ai, game.win_vs_players, game.lose_vs_ai, game.lose_vs_players
    free = [each for each in stock.products if not each.cost]
    comes_again = any(quest.per for quest in stock.quests) or any(
        each.limit.get("per") if each.limit else not each.stock for each in free
    )
    if not stock.products:
        detail = _("Nothing is on sale, so players get packs only as gifts and rewards.")
        yield Finding("empty_shop", "warning", detail)
    elif not comes_again and (not any(rewards) or game.daily_reward_cap == 0):
        detail = _(
            "Matches pay nothing, and no quest or free offer comes again, "
            "so players have only what they are given once, and your grants."
        )
        yield Finding("no_income", "warning", detail)
    earned = _earned_currencies(stock)
    for product in stock.products:
        if product.cost and product.currency not in earned:
            detail = _("%(name)s costs %(currency)s, which players get only by your grants.")
            facts = {"name": product.name, "currency": stock.currency_names[product.currency]}
            yield about(product, "unearned_currency", "warning", detail % facts)


def _earned_currencies(stock: Stock) -> set[str]:
    """Return the currencies that players are given, and those that they can buy with these, step by step."""
    gifts = [stock.welcome, *map(goods_of, stock.quests)]
    earned = {MAIN, *(code for goods in gifts for code in stock.worth(goods))}
    ways = [(each.cost, each.currency, set(stock.worth(goods_of(each)))) for each in stock.products]
    ways += [
        (each.cost, each.currency, {code for code, amount in each.gives.items() if amount})
        for each in added_exchanges(stock)
    ]
    while more := {c for cost, paid, gives in ways if paid in earned or not cost for c in gives} - earned:
        earned |= more
    return earned


def _income_has_limits(stock: Stock) -> Iterator[Finding]:
    game = stock.game
    best = max(game.win_vs_ai, game.win_vs_players, game.lose_vs_ai, game.lose_vs_players)
    if best and game.daily_reward_cap is None:
        detail = _(
            "Income is unlimited: a match pays up to %(best)d %(currency)s and there is no daily cap, "
            "so a script, or two accounts playing each other, can earn without end."
        )
        yield Finding("unlimited_income", "warning", detail % {"best": best, "currency": game.currency})
    for product in stock.products:
        if product.cost == 0 and not product.limit and product.stock != 1:
            detail = (
                _("%s is free and has no limit, so the first player can take its whole stock.")
                if product.stock
                else _("%s is free and has no limit, so a player can take as many as they like.")
            )
            yield about(product, "free_pack", "warning", detail % product.name)


def _nothing_to_funnel(stock: Stock) -> Iterator[Finding]:
    if sources := funnelled_goods(stock.game):
        detail = _(
            "A new account can trade at once, so one person can sign up again and again and pass on: %s. "
            "Under Trading, have newcomers wait some days or matches."
        )
        yield Finding("funnelling", "warning", detail % "; ".join(sources))


_CHECKS: list[tuple[object, Callable[[Stock], Iterator[Finding]]]] = [
    (gettext_lazy("Every pack opens as designed"), _packs_open),
    (gettext_lazy("Nobody can print money"), loops_in),
    (gettext_lazy("Nobody can farm without end"), _income_has_limits),
    (gettext_lazy("Every card can drop"), _cards_drop),
    (gettext_lazy("Every rarity has cards"), _rarities_have_cards),
    (gettext_lazy("Players can earn and buy"), _players_can_buy),
]
_TRADING_CHECKS = [(gettext_lazy("Fresh accounts have nothing to hand over"), _nothing_to_funnel)]
_GOODS_CHECKS = [(gettext_lazy("Offers, quests and the welcome gift are whole"), _goods_are_there)]
