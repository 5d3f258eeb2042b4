"""A recipe's odds, before pity and duplicate protection: exact, or observed from the real dealer."""

from boosters.odds.exact import odds_of
from boosters.odds.report import CardOdds, Odds, PityOdds, TierOdds
from boosters.odds.simulation import simulate
from boosters.odds.wanted import chance_of_cards

__all__ = ["CardOdds", "Odds", "PityOdds", "TierOdds", "chance_of_cards", "odds_of", "simulate"]
