from collecting.models.cards import Card, Deck, Rarity
from collecting.models.games import Change, Game, Member, Role, ServerKey
from collecting.models.imports import ChangeDiff, ImportMemory
from collecting.models.journal import MAIN, Currency, JournalEntry
from collecting.models.packs import Box, OddsVersion, PackType, StoredRecipe
from collecting.models.players import Holding, LedgerEntry, PlayerDeck, Wallet, Wish
from collecting.models.sealed import Sealed
from collecting.models.suspensions import Suspension

__all__ = [
    "MAIN",
    "Box",
    "Card",
    "Change",
    "ChangeDiff",
    "Currency",
    "Deck",
    "Game",
    "Holding",
    "ImportMemory",
    "JournalEntry",
    "LedgerEntry",
    "Member",
    "OddsVersion",
    "PackType",
    "PlayerDeck",
    "Rarity",
    "Role",
    "Sealed",
    "ServerKey",
    "StoredRecipe",
    "Suspension",
    "Wallet",
    "Wish",
]
