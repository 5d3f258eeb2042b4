"""Gathers the invariants of the journal and of each feature."""

from collecting.journal.invariants import Invariant
from guards.features import feature_modules

__all__ = ["Invariant", "invariants"]


def invariants() -> list[Invariant]:
    return [
        invariant
        for module in feature_modules("invariants")
        if module.__name__ != __name__
        for invariant in module.invariants()
    ]
