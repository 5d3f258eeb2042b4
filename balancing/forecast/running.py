"""Send simulated players through a pack type."""

from collections.abc import Callable, Mapping
from time import monotonic

from balancing.forecast.collector import Collector, Journey, Scenario, Wanted
from balancing.forecast.economy import Economy
from balancing.forecast.summary import Result, summarise
from boosters.odds import odds_of, simulate
from boosters.odds.simulation import new_player
from boosters.recipe import Recipe, RecipeCard

SECONDS = 7
MOST_PLAYERS = 1_000
CARDS_PER_PLAYER = 100_000  # after which a player gives up


def run_forecast(
    recipe: Recipe,
    economy: Economy,
    progress: Callable[[float], object] = lambda share: None,
    players: int = MOST_PLAYERS,
    seconds: float = SECONDS,
) -> Result:
    """Simulate as many of `players` as fit into `seconds`. Player n always has the same luck."""
    started = monotonic()
    rates = {card["code"]: card["expected_per_pack"] for card in odds_of(recipe)["cards"]}
    scenario = _scenario(recipe, economy, rates)
    patience = CARDS_PER_PLAYER // (recipe.max_size + 4 + recipe.protect_duplicates * len(recipe.cards) // 50)
    journeys: list[Journey] = []
    done = 0.0
    while done < 1:
        journeys.append(Collector(scenario).collect(new_player(recipe, patience, f"player {len(journeys)}")))
        done = min(1, max(len(journeys) / players, (monotonic() - started) / seconds))
        progress(done)
    return summarise(journeys, scenario, economy, rates, patience)


def _scenario(recipe: Recipe, economy: Economy, rates: Mapping[str, float]) -> Scenario:
    if recipe.pity:  # players judge a pack by what it gives with pity
        seen = simulate(recipe, CARDS_PER_PLAYER // 4 // (recipe.max_size + 4), "rates")["cards"]
        rates = {card["code"]: card["expected_per_pack"] for card in seen}
    craft_costs = {} if economy.price is None else economy.craft_costs
    own_costs = {} if economy.price is None else economy.card_craft_costs
    tokens = set(economy.tokens)
    wanted = {
        card.code: Wanted(
            card.rarity,
            min(economy.copies, card.max_copies or economy.copies),
            rates.get(card.code, 0),
            card.refund,
            own_costs.get(card.code, craft_costs.get(card.rarity)),
        )
        for card in _collected(recipe)
        if card.code not in tokens
    }
    return Scenario(wanted, economy.price or 0, economy.scrap, bool(economy.craft_currency))


def _collected(recipe: Recipe) -> list[RecipeCard]:
    """List the tiers' cards. Upgrades are a bonus, unless a card only ever comes as its variants."""
    wanted: set[int] = set()
    for card in {card for tier in recipe.tiers for card in tier.cards}:
        outcomes = recipe.outcomes(card)
        wanted.update([card] if card in outcomes else outcomes)
    return [recipe.cards[card] for card in sorted(wanted)]
