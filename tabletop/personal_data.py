"""What live tables hold about a person."""

from accounts.models import User
from accounts.personal_tables import PersonalTable
from tabletop.hosting import close_table
from tabletop.models import Seat, Table
from tabletop.seating import vacate

TABLES = [
    PersonalTable(
        Seat, "user", "tables", "", {"game": "table__game__slug", "name": "table__name"}, erased=True
    ),
    PersonalTable(Table, "host", "tables_hosted", "name", {"game": "game__slug"}, erased=True),
]


def leave(user: User) -> None:
    for table in Table.objects.current().filter(host=user):
        close_table(table, user)
    for seat in Seat.objects.filter(user=user, removed_under="", table__in=Table.objects.current()):
        vacate(seat, seat.pk)
