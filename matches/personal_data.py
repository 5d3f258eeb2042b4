"""What matches and duels hold about a player."""

from accounts.models import User
from accounts.personal_tables import PersonalTable
from matches.duels import playing
from matches.models import Reward, Seat

MATCH = {"external_id": "match__external_id", "against": "match__against", "ended_at": "created_at"}
TABLES = [
    PersonalTable(
        Reward, "wallet", "matches", "outcome completed amount withheld status paid_at", MATCH, erased=False
    ),
    PersonalTable(
        Seat,
        "wallet",
        "duels",
        "cards",
        {"id": "duel_id", "status": "duel__status"},
        erased=False,
        ended=True,
    ),
]


def leave(user: User) -> None:
    for wallet in user.wallets.select_related("game").order_by("pk"):
        if duel := playing.current_duel(wallet):
            playing.leave(wallet, duel.pk)
