from collecting.models.cards import Card, Deck, Rarity
from collecting.models.games import Change, Game, ServerKey
from collecting.models.imports import ChangeDiff, ImportMemory
from collecting.models.packs import Box, OddsVersion, PackType, StoredRecipe
from collecting.models.players import Holding, LedgerEntry, PlayerDeck, Wallet, Wish

__all__ = [
    "Box",
    "Card",
    "Change",
    "ChangeDiff",
    "Deck",
    "Game",
    "Holding",
    "ImportMemory",
    "LedgerEntry",
    "OddsVersion",
    "PackType",
    "PlayerDeck",
    "Rarity",
    "ServerKey",
    "StoredRecipe",
    "Wallet",
    "Wish",
]
