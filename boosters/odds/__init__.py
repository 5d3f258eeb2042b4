"""A recipe's odds, before pity and duplicate protection: exact, or observed from the real dealer."""

from boosters.odds.exact import odds_of
from boosters.odds.report import CardOdds, Odds, PityOdds, TierOdds
from boosters.odds.simulation import simulate

__all__ = ["CardOdds", "Odds", "PityOdds", "TierOdds", "odds_of", "simulate"]
