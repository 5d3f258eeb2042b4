"""What games and collections hold about a person."""

from django.db.models import Q

from accounts.models import User
from accounts.personal_tables import Mention, PersonalTable
from collecting.members.membership import forget_member
from collecting.models import (
    Change,
    Game,
    Holding,
    JournalEntry,
    LedgerEntry,
    Member,
    PlayerDeck,
    Suspension,
    Wallet,
    Wish,
)

GAME = {"game": "game__slug"}
CODE = {"code": "card__code"}
# The export writes each wallet and its journal itself.
TABLES = [
    Mention(Wallet, "user"),
    Mention(JournalEntry, "wallet"),
    Mention(JournalEntry, "by"),
    Mention(Change, "about"),
    PersonalTable(
        Game,
        "owner",
        "games_created",
        "slug name published created_at",
        erased=False,
        ended=True,
        where=Q(retired=False),
    ),
    PersonalTable(Change, "by", "changes_made", "at summary", GAME, erased=False),
    PersonalTable(Member, "user", "memberships", "role created_at", GAME, erased=True),
    PersonalTable(
        Holding,
        "wallet",
        "collection",
        "copies",
        {**CODE, "name": "card__name"},
        erased=False,
        where=Q(copies__gt=0),
    ),
    PersonalTable(Suspension, "wallet", "suspensions", "reason ends_at created_at", erased=True),
    Mention(Suspension, "by"),
    PersonalTable(Wish, "wallet", "wishes", "", CODE, erased=True),
    PersonalTable(PlayerDeck, "wallet", "decks", "name cards sideboard updated_at", erased=True),
    PersonalTable(
        LedgerEntry, "wallet", "ledger", "currency amount balance reason note created_at", erased=False
    ),
]


def leave(user: User) -> None:
    forget_member(user)
