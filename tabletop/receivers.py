"""Takes those who have lost their place in a game away from its tables."""

from contextlib import suppress
from typing import Any

from django.contrib.auth.models import AnonymousUser
from django.dispatch import receiver

from collecting.invitations.inviting import shut_out
from collecting.models import Game
from guards.refusals import NotFound
from live.publishing import dismiss, publish
from tabletop.hosting import close_table
from tabletop.models import Seat, Table
from tabletop.snapshots import seats_of
from tabletop.turns import locked


@receiver(shut_out)
def unseat_outsiders(game: Game, **signal: Any) -> None:
    """Free each outsider's seat, and close a table whose host is one."""
    seats = Seat.objects.filter(table__in=Table.objects.current().filter(game=game), removed_under="")
    for seat in seats.select_related("user", "table__game", "table__host"):
        if game.is_visible_to(seat.user or AnonymousUser()):
            continue
        table = seat.table
        with suppress(NotFound):  # the table may have closed meanwhile
            if seat.is_host:
                close_table(table, table.host)
                continue
            with locked(table):
                dismiss(table.channel, "gone", seat.viewer)
                seat.delete()
                publish(table.channel, "seats", {"seats": seats_of(table)})
