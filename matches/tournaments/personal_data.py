"""What events hold about a player. Their seats stay, under no name, since others' standings rest on them."""

from django.db.models import Q

from accounts.models import User
from accounts.personal_tables import PersonalTable
from matches.tournaments import access, hosting
from matches.tournaments.models import UNFINISHED, Entrant, Status, Tournament

EVENT = {"id": "tournament_id", "name": "tournament__name", "format": "tournament__format"}
TABLES = [
    PersonalTable(
        Tournament,
        "host",
        "hosted_tournaments",
        "id name format status created_at",
        {"game": "game__slug"},
        erased=False,
        ended=True,
    ),
    PersonalTable(
        Entrant,
        "wallet",
        "tournaments",
        "withdrawn dropped removed paid refunded pool deck prize created_at",
        EVENT,
        erased=False,
        ended=True,
    ),
]


def leave(user: User) -> None:
    """Take the player out of their events, and pass those that they host to someone else or cancel them."""
    theirs = Q(host=user) | Q(entrants__wallet__user=user, entrants__withdrawn=False)
    events = Tournament.objects.filter(theirs, status__in=UNFINISHED).select_related("game").defer("draft")
    for each in sorted(set(events), key=lambda each: each.pk):
        tournament = access.lock(each.game, each.pk)
        entrants = [entrant for entrant in access.entrants_of(tournament) if not entrant.dropped]
        others = [entrant for entrant in entrants if entrant.wallet.user_id != user.pk]
        for entrant in set(entrants) - set(others):
            hosting.take_out(tournament, entrant)
        if tournament.host_id == user.pk and not tournament.is_over:
            if tournament.status == Status.OPEN or not others or tournament.game.owner_id == user.pk:
                hosting.call_off(tournament)
            else:
                heir = tournament.game.owner if tournament.moves_goods else others[0].wallet.user
                tournament.host, tournament.name = heir, ""
                access.save(tournament)
    Tournament.objects.filter(host=user).update(name="")
