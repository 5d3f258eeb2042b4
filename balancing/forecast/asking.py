"""Takes a creator's question and queues it for the worker."""

from dataclasses import asdict
from typing import Any

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from balancing.forecast.economy import Economy
from balancing.models import CalendarForecast, Forecast, Question
from balancing.tasks import work_out_forecast
from collecting.display import game_cards
from collecting.journal.currencies import currency_named
from collecting.models import MAIN, Game
from collecting.odds.published import recipe_in_force
from guards.background import enqueue
from guards.refusals import Invalid, RateLimited
from guards.transactions import action

MOST_KEPT = 20  # for each game
MOST_UNFINISHED = 2  # for each creator: the same worker pays everyone's rewards
MOST_COPIES = 200_000


@action()
def ask(forecast: Forecast) -> Forecast:
    """Save and queue a new forecast, which has its game and the fields of Forecast.QUESTION."""
    game, recipe = forecast.game, recipe_in_force(forecast.pack)
    economy = _economy(forecast)
    if not (cards := len(set(recipe.codes) - set(economy.tokens))):
        raise Invalid(_("This pack deals only tokens, so there is nothing to collect."), "pack")
    if cards * forecast.copies > MOST_COPIES:
        raise Invalid(_("A forecast follows %d copies at most. Ask for fewer.") % MOST_COPIES, "copies")
    require_free_worker(game)
    forecast.revision, forecast.recipe_digest = game.revision, forecast.pack.recipe_digest
    forecast.economy = asdict(economy)
    forecast.save()
    game.forecasts.filter(pk__in=game.forecasts.order_by("-id").values("id")[MOST_KEPT:]).delete()
    enqueue(work_out_forecast, forecast.pk)
    return forecast


def require_free_worker(game: Game) -> None:
    """Refuse another forecast of either kind while too many of the owner's are unfinished."""
    unfinished = {"game__owner": game.owner_id, "status__in": Question.UNFINISHED}
    waiting = (
        Forecast.objects.filter(**unfinished).count() + CalendarForecast.objects.filter(**unfinished).count()
    )
    if waiting >= MOST_UNFINISHED:
        raise RateLimited(
            _("Your earlier forecasts are still running. Try again in a moment."), retry_after=10
        )


def _economy(forecast: Forecast) -> Economy:
    game, shown = forecast.game, game_cards(forecast.game)
    against_ai = forecast.against == Forecast.Against.AI
    win, loss = (
        (game.win_vs_ai, game.lose_vs_ai) if against_ai else (game.win_vs_players, game.lose_vs_players)
    )
    paid_in, craft = forecast.pack.currency, game.craft_currency
    own_costs: QuerySet[Any] = game.cards.exclude(craft_cost=None)
    return Economy(
        price=forecast.pack.cost,
        craft_costs={
            r.name: r.craft_cost for r in shown.rarities if forecast.craft and r.craft_cost is not None
        },
        card_craft_costs=dict(own_costs.values_list("code", "craft_cost")) if forecast.craft else {},
        tokens=[face.code for face in shown.cards if face.kind == "token"],
        rarities=[rarity.name for rarity in shown.rarities],
        copies=forecast.copies,
        scrap=forecast.scrap,
        starting_balance=game.starting_balance,
        per_match=(forecast.win_rate * win + (100 - forecast.win_rate) * loss) / 100,
        matches_per_day=forecast.matches_per_day,
        daily_cap=game.daily_reward_cap,
        currency="" if paid_in == MAIN else currency_named(game, paid_in).name,
        craft_currency="" if craft == paid_in else currency_named(game, craft).name,
    )
