"""Every change to a table happens under its row's lock, so moves take turns across all processes."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.utils import timezone
from django.utils.translation import gettext as _

from guards import sql
from guards.refusals import Forbidden, NotFound
from guards.transactions import action
from tabletop.models import Seat, Table

TAKE_TURN = """UPDATE tabletop_table SET moves = moves + 1, active_at = %s WHERE id = %s
    RETURNING name, invite, moves, listed, invite_only"""


def no_such_table() -> NotFound:
    return NotFound(_("There is no such table. It may have been closed, or its link replaced."))


@contextmanager
def locked(table: Table) -> Iterator[None]:
    """Brings `table` up to date, and counts as activity unless the block is refused."""
    with action():
        now = timezone.now()
        if not (found := sql.run(TAKE_TURN, [sql.as_stored(now), sql.as_key(table.pk)])):
            raise no_such_table()
        [(table.name, table.invite, table.moves, listed, invite_only)] = found
        table.listed, table.invite_only, table.active_at = bool(listed), bool(invite_only), now
        yield


@contextmanager
def turn(seat: Seat, host_only: bool = False) -> Iterator[Table]:
    with locked(seat.table):
        if not sql.run("SELECT 1 FROM tabletop_seat WHERE id = %s AND removed_under = ''", [seat.pk]):
            raise no_such_table()
        if host_only and not seat.is_host:
            raise Forbidden(_("Only the table's host may do that."))
        yield seat.table
