from collecting.events.models import GameEvent
from collecting.inbox.models import Notice
from collecting.invitations.models import Admission, Invitation
from collecting.jobs.models import Job
from collecting.models.cards import Card, Deck, Rarity
from collecting.models.games import Change, Game, Member, Role, ServerKey
from collecting.models.imports import ChangeDiff, ImportMemory
from collecting.models.journal import MAIN, Currency, JournalEntry
from collecting.models.packs import Box, OddsVersion, PackType
from collecting.models.players import Holding, LedgerEntry, PlayerDeck, Wallet, Wish
from collecting.models.recipes import StoredRecipe
from collecting.models.sealed import Sealed
from collecting.models.suspensions import Suspension
from collecting.pictures.models import PictureFetch
from collecting.quotas.models import GameUsage, Quota
from collecting.sets.models import CardSet
from collecting.webhooks.models import Webhook

__all__ = [
    "MAIN",
    "Admission",
    "Box",
    "Card",
    "CardSet",
    "Change",
    "ChangeDiff",
    "Currency",
    "Deck",
    "Game",
    "GameEvent",
    "GameUsage",
    "Holding",
    "ImportMemory",
    "Invitation",
    "Job",
    "JournalEntry",
    "LedgerEntry",
    "Member",
    "Notice",
    "OddsVersion",
    "PackType",
    "PictureFetch",
    "PlayerDeck",
    "Quota",
    "Rarity",
    "Role",
    "Sealed",
    "ServerKey",
    "StoredRecipe",
    "Suspension",
    "Wallet",
    "Webhook",
    "Wish",
]
